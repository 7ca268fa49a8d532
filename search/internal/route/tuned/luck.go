package tuned

// A real player. These are guesses at a person, and change what a skill achieves.
const (
	// It takes ReactionTime to act on what is seen. Until then a hop is taken to keep ExpectedTakeOff of the landing's speed.
	ReactionTime    = 0.18
	ExpectedTakeOff = 0.94
	// A duck comes DuckLead before it is needed. A flight goes without up to SlumpPerAimError of its gain, for each unit of the aim error.
	DuckLead         = 0.05
	SlumpPerAimError = 0.02
	// A flight has eased off if it has shed length for Easing.
	Easing = 0.08
	// A run that ends a step farther than this from its place, across or in height, is lost. It repeats a walk or a climb up to MostRepeats times.
	StrayReach  = 160
	StrayRise   = 48
	MostRepeats = 4
)

// The moves of a way under luck.
const (
	// A run-up takes SettingOff longer from a stand. One from VeeringRunUp may curve.
	SettingOff   = 0.25
	VeeringRunUp = 70
	// A target keeps from LeastRoom to MostRoom inside its floor. A flight eases off unless that goes on for Overrun.
	LeastRoom = 10
	MostRoom  = 36
	Overrun   = 64
	// The model is unsure of a flight's length by the share Doubt, and DoubtWeight is how far it is believed before the flight is played.
	Doubt       = 0.14
	DoubtWeight = 0.05
	// A stop is offered Leaps tries at the next one, and at a stall Drilled. One with less than CountJumpEase may be a count jump.
	Leaps         = 6
	Drilled       = 40
	CountJumpEase = 0.16
)

// Its prices.
const (
	// It is made for errors that exceed the player's by up to OverError times, and for odds that are raised to OddsPower.
	OverError = 2.5
	OddsPower = 0.75
	// A step is screened with the latest FOG that is not SeldomFOG, and taken to lose ScreenLoss for each run that fails.
	SeldomFOG  = 0.03
	ScreenLoss = 0.04
	// A landing within GrazeRoom of an edge is taken to miss with GrazeOdds.
	GrazeRoom = 4
	GrazeOdds = 0.02
	// Each step costs StepToll, so that a way has few. It may lose the share Tolerance of the runs.
	StepToll  = 0.08
	Tolerance = 0.8
	// LimitRiskByLuck takes the place of LimitRisk.
	LimitRiskByLuck = 8
	// The price of a loss grows with the way up to LongestPriced. For the likeliest way it is SafetyFactor
	// times as much, and for a record a share of the way's length and RecordSeconds.
	LongestPriced = 300
	SafetyFactor  = 4
	RecordSeconds = 4
)

// The frontier.
const (
	// LayerTime is the cost-to-go of each of its layers.
	LayerTime = 0.5
	// A node falls behind by LagWear times the square of the seconds that it lags too far, and is forgotten at MostLag.
	LagWear = 6
	MostLag = 6
	// It stalls after at most LuckPatience of work without progress, and goes on from ResumeByLuck before that.
	LuckPatience = 2_000_000
	ResumeByLuck = 5
	// A step that rises by Unclimbable is the guide's wish, and not what has stopped a player.
	Unclimbable = 100
)

// Mending.
const (
	// It looks LookBack steps back and LookAhead on. Each round screens Variations, on LostSample runs that are lost and OtherSample others.
	LookBack    = 2
	LookAhead   = 2
	Variations  = 16
	LostSample  = 5
	OtherSample = 8
	// One in FallbackShare of them gives the slow runs a move of their own. Any other hop gets one
	// for runs that are slower than its whole crowd, and than Stumbling times the running speed.
	FallbackShare = 4
	Stumbling     = 0.9
	// Each unit that a change moves the crowd by, beyond Settled, is taken to lose UnsettledOdds of it later. A unit/s counts as SpeedAsPlace.
	Settled       = 5
	UnsettledOdds = 0.002
	SpeedAsPlace  = 0.3
	// A full search merges FullTries ways, mends them with FullMending times the crowd, and compares them on TrialRuns.
	FullTries   = 3
	FullMending = 2
	TrialRuns   = 300
	// Two ways are joined where their steps end within SeamReach, at a cost of SeamOdds of the runs.
	SeamReach = 36
	SeamOdds  = 0.005
	// A way for a record is mended up to MostMendings times, each at RecordCaution times the price, until the share RecordOdds finish.
	MostMendings  = 4
	RecordCaution = 2.5
	RecordOdds    = 0.01
	// A way whose mending was cut short is only an answer if the share Usable of its runs finish.
	Usable = 0.5
)

// LuckParams are the part of [Params] that is for a way under luck.
type LuckParams struct {
	// LuckRunUps is the width of the beam before a timer. The frontier expands LuckWidth nodes at once, and plays Tries
	// predicted moves from each. After Worn expansions in a layer it turns to other moves too.
	LuckRunUps, LuckWidth, Tries, Worn int
	// Spreads counts the runs that prove a node, and MendRuns those that mend a way, in up to MendRounds at a step.
	Spreads, MendRuns, MendRounds int
	// Losing a run costs LossPrice seconds and LossShare times the way's own length, or for a record RecordShare of that length.
	LossPrice, LossShare, RecordShare float32
	// Each unit/s that a stop lacks of the usual take-off costs SpeedWorth.
	SpeedWorth float32
	// A node falls behind by Haste for each second spent, by NicheWear for each expansion in its niche, and by
	// LayerWear for the square of those in its layer. It lags too far from Backs behind the farthest.
	Haste, NicheWear, LayerWear, Backs float32
}

func luckDefaults() LuckParams {
	return LuckParams{
		LuckRunUps: 8, LuckWidth: 3, Tries: 14, Worn: 24, Spreads: 32, MendRuns: 100, MendRounds: 20,
		LossPrice: 30, LossShare: 1, RecordShare: 0.03, SpeedWorth: 0.005, Haste: 0.6, NicheWear: 0.1, LayerWear: 0.006, Backs: 1.2,
	}
}

// ForRecord makes a search look wider for time, and less closely at risk.
func (p *LuckParams) ForRecord() {
	p.Haste, p.NicheWear, p.LayerWear, p.SpeedWorth, p.Spreads, p.MendRuns = 1, p.NicheWear/3, p.LayerWear/20, p.SpeedWorth/3, p.Spreads/3+1, p.MendRuns/2+1
}
