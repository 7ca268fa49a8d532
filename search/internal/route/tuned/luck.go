package tuned

// A real player. These are guesses at a person, and change what a skill achieves.
const (
	// It takes ReactionTime to act on what is seen. Until then a hop is taken to keep ExpectedTakeOff of the landing's speed.
	ReactionTime    = 0.18
	ExpectedTakeOff = 0.86
	// A duck comes DuckLead before it is needed. A flight goes without up to SlumpPerAimError of its gain, for each unit of the aim error.
	DuckLead         = 0.05
	SlumpPerAimError = 0.02
	// A flight has eased off if it has shed length for Easing.
	Easing = 0.08
	// A run that ends a step farther than this from its place, or this far below, has missed. It repeats a walk or a climb up to MostRepeats times.
	StrayReach  = 160
	StrayDepth  = 48
	MostRepeats = 4
	// A step may have MostSlips misses that end within SlipReach of where it begins, or one of the SlipBack before it.
	MostSlips = 3
	SlipReach = 260
	SlipBack  = 4
)

// The moves of a way under luck.
const (
	// A duck tap onto a high step takes StepTime. Each second on the stamina timer costs StairWorth for each of up to MostStairs ahead.
	StepTime   = 0.2
	StairWorth = 0.35
	MostStairs = 6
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
	// It is made for odds that are raised to OddsPower.
	OddsPower = 0.75
	// A landing within GrazeRoom of an edge is taken to miss with GrazeOdds.
	GrazeRoom = 4
	GrazeOdds = 0.02
	// Each step costs StepToll, so that a way has few. It may lose the share Tolerance of the runs.
	StepToll  = 0.08
	Tolerance = 0.8
	// LimitRiskByLuck takes the place of LimitRisk.
	LimitRiskByLuck = 8
	// The price of a loss grows with the way up to LongestPriced. For the likeliest way it is SafetyFactor
	// times as much. For a record it goes by the RecordPower of the way's length and RecordSeconds, since a long way
	// has no more luck to spend than a short one. If that finds none, it is CautiousRecord times the usual.
	LongestPriced  = 300
	SafetyFactor   = 4
	RecordSeconds  = 4
	RecordPower    = 1.5
	CautiousRecord = 0.07
)

// The frontier.
const (
	// LayerTime is the cost-to-go of each of its layers, and LayerReach the widest.
	LayerTime  = 0.5
	LayerReach = 1000
	// A node falls behind by LagWear times the square of the seconds that it lags too far, and is forgotten at MostLag.
	LagWear = 6
	MostLag = 6
	// It stalls after at most LuckPatience of work without progress, and goes on from ResumeByLuck before that.
	LuckPatience = 2_000_000
	ResumeByLuck = 5
	// The guide is asked for a way round a step that loses the share Gamble.
	Gamble = 0.3
)

// Waived is the share of the tolls that does not count, in each equal part of the work without progress before a stall.
var Waived = [...]float32{0, 0, 0.75, 0.95}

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
	// Each unit that a change moves the crowd by, beyond Settled, is taken to lose UnsettledOdds of it later, at
	// no less than UnsettledPrice. A unit/s counts as SpeedAsPlace. From Astray the next steps are played to see.
	Settled        = 5
	UnsettledOdds  = 0.002
	UnsettledPrice = 30
	SpeedAsPlace   = 0.3
	Astray         = 20
	// A detour leaves the way up to DetourBack before a step, and is back within JoinReach of it DetourAhead after. It gets DetourWork
	// for each step. A thorough mending also has one every DetourStride, which leaves up to LongestDetour before.
	DetourBack    = 3
	DetourAhead   = 3
	DetourStride  = 3
	DetourWork    = 45_000
	LongestDetour = 9
	JoinReach     = 100
	// Each step of one is taken to lose UnseenOdds more than the crowd shows.
	UnseenOdds = 0.002
	// A step gets no more work than one that loses the share MostMended.
	MostMended = 0.3
	// It goes back over a change once, or if thorough up to MostReturnsToMend, and to a step that now loses the share Worsened more than the next.
	MostReturnsToMend = 3
	Worsened          = 0.04
	// A full search begins with the best of FullFinds ways, or of as many as FullFinding of work gives. It mends
	// that once more, and up to FullSweeps, or RecordSweeps for a record, if that begins within FullSweeping, with FullMending times the crowd, and compares the results on TrialRuns.
	FullSweeps   = 2
	RecordSweeps = 4
	FullSweeping = 70_000_000
	FullFinds    = 8
	FullFinding  = 15_000_000
	FullMending  = 2
	TrialRuns    = 300
	// While fewer than the share Reliable finish, it mends at MoreCaution times the price, however long that has taken.
	Reliable    = 0.75
	MoreCaution = 2
	// A way for a record is mended up to MostMendings times, each at RecordCaution times the price, until the share RecordOdds finish.
	// From TimidOdds the price falls as much.
	TimidOdds     = 0.08
	MostMendings  = 4
	RecordCaution = 2
	RecordOdds    = 0.01
	// A way whose mending was cut short is only an answer if the share Usable of its runs finish.
	Usable = 0.5
)

// LuckParams are the part of [Params] that is for a way under luck.
type LuckParams struct {
	// LuckRunUps is the width of the beam before a timer. The frontier expands LuckWidth nodes at once, and plays Tries
	// predicted moves from each. After Worn expansions in a layer it turns to other moves too.
	LuckRunUps, LuckWidth, Tries, Worn int
	// Spreads counts the runs that prove a node, with errors that exceed the player's by up to OverError times. A proof
	// waits for another turn once it has cost Patience. The node goes on as the run at the share Rank, from the fastest.
	Spreads                   int
	OverError, Patience, Rank float32
	// MendRuns counts the runs that mend a way. A step that loses them all would get MendRounds of variations, and Detours.
	MendRuns, MendRounds, Detours int
	// Losing a run costs LossPrice seconds and LossShare times the way's own length, or for a record RecordShare of a power of that.
	LossPrice, LossShare, RecordShare float32
	// Each unit/s that a stop lacks of the usual take-off costs SpeedWorth.
	SpeedWorth float32
	// A node falls behind by Haste for each second spent, by NicheWear for each expansion in its niche, and by
	// LayerWear for the square of those in its layer. It lags too far from Backs behind the farthest.
	Haste, NicheWear, LayerWear, Backs float32
}

func luckDefaults() LuckParams {
	return LuckParams{
		LuckRunUps: 8, LuckWidth: 3, Tries: 14, Worn: 24, Spreads: 32, OverError: 1.5, Patience: 1, Rank: 0.5, MendRuns: 100, MendRounds: 160, Detours: 16,
		LossPrice: 30, LossShare: 1, RecordShare: 0.003, SpeedWorth: 0.005, Haste: 0.6, NicheWear: 0.1, LayerWear: 0.006, Backs: 1.2,
	}
}

// ForRecord makes a search look wider for time, and less closely at risk.
func (p *LuckParams) ForRecord() {
	p.Haste, p.NicheWear, p.LayerWear, p.SpeedWorth, p.Spreads, p.MendRuns = 1, p.NicheWear/3, p.LayerWear/20, p.SpeedWorth/3, p.Spreads/3+1, p.MendRuns/2+1
	p.MendRounds, p.Detours, p.Rank, p.Patience = p.MendRounds/8, p.Detours/3, 0.25, 0.2
}

// Care says how hard one of a check's many searches tries.
type Care int

// The kinds of care.
const (
	// Timing only asks how long a skill takes that is known to get through.
	Timing Care = iota - 1
	Glance
	// CloseLook comes before a verdict of "no". It is a try at a record, which takes risks, but with more thought for them.
	CloseLook
)

// ForCheck sets the parameters for some care, and returns how many runs should measure the way.
func (p *LuckParams) ForCheck(care Care) (runs int) {
	switch care {
	case Timing:
		p.Spreads, p.MendRuns, p.MendRounds, p.Detours, p.Tries = 3, 4, 0, 0, p.Tries*2/3
		return 20
	case Glance:
		p.Spreads, p.MendRuns, p.MendRounds, p.Detours = 6, 12, 16, 0
		return 50
	default:
		p.Spreads, p.MendRuns, p.MendRounds, p.Detours, p.RecordShare, p.LayerWear = 24, 48, 256, 8, 0.1, 8*p.LayerWear
		return 100
	}
}
