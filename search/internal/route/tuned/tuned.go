// Package tuned is the one table of the route search's tuned numbers. None of them
// can make a route wrong, only slower or harder to find. Judge a change by the
// whole corpus, never by one map.
//
// Times are in seconds and lengths in units. A risk is a price in seconds on what
// may not work, and odds are from 0 to 1.
package tuned

// The survey.
const (
	// Spacing is the distance between columns. FineSpacing finds narrow ledges and
	// doors, in fields of at most MostForFine spots. Only a huge area needs WidestSpacing.
	Spacing       = 16
	FineSpacing   = 8
	WidestSpacing = 32
	MostForFine   = 120_000
	// A world wider than UsualWorld is at first surveyed only within FirstWindow of the start and the goals.
	UsualWorld  = 9000
	FirstWindow = 1500
	// GoalSlack is how far from a goal, in columns, a spot still counts as in it.
	GoalSlack = 0.75
	// LastCorner is how far into a leap it can still bend, and CornerLength about how
	// much longer a right-angled turn makes it.
	LastCorner   = 280
	CornerLength = 6
	// AimAhead is how far along the way a player heads for.
	AimAhead = 56
)

// The pace: what the graph believes of a player.
const (
	// These are speeds as multiples of the running speed.
	Prestrafe     = 1.05
	UsualTakeOff  = 1.2
	UsualHop      = 1.6
	UsualUncapped = 2
	// EasyTap is the share of the cruising speed that any duck tap has, and
	// EasyLeapTime how much longer than a walk it takes to leap with one.
	EasyTap      = 0.95
	EasyLeapTime = 1.03
	// KeyedGain is the share of a machine's air gain that keys and a mouse keep.
	KeyedGain = 0.65
	// ReliableGain is the part of that which a real player under luck can count on.
	ReliableGain = 0.75
	// SustainedGain is the share of the air gain that lasts over a run of hops or ramps.
	SustainedGain = 0.5
	// SpeedMargin is how much more than the least speed, in its square, a long hop is taken to need.
	SpeedMargin = 1.03
	// HopStamina is the stamina timer at a take-off in a chain of hops.
	HopStamina = 0.7
	// FastestHop and FastestSurf limit the speeds for which leaps are looked for, and
	// SurfRise is the upward share of a speed off a ramp.
	FastestHop  = 1300
	FastestSurf = 2000
	SurfRise    = 0.25
	// FastestLaunch limits the speed of a launch off a ramp at the slope SteepestLaunch, which
	// takes LaunchLoss times the energy.
	FastestLaunch  = 1300
	SteepestLaunch = 0.6
	LaunchLoss     = 1.2
	// The speeds that do not follow from the settings.
	CrawlSpeed  = 130
	SwimSpeed   = 190
	LadderSpeed = 300
	// ClimbRate is the height that costs a second more than level ground does. Up a
	// ramp only speed carries a player, and not far.
	ClimbRate     = 300
	SurfClimbRate = 80
	// RiseTime is the time of a rise, as a multiple of a fall as high.
	RiseTime = 1.3
	// HopDelay is lost to the speed cap, RestDelay to a run-up, and TeleportTime to a stand.
	HopDelay     = 0.25
	RestDelay    = 0.5
	TeleportTime = 0.5
	// TurnLoss scales the length that a turn adds to a flight.
	TurnLoss = 0.4
)

// The prices of the guide.
const (
	// LimitRisk is for a leap at the very limit, TurnBackRisk for one that turns back
	// beneath its edge, and RampRisk for getting onto a ramp.
	LimitRisk    = 2
	TurnBackRisk = 3
	RampRisk     = 1
	// LowRisk is for a leap of over LowLeap from where there is no room to jump.
	LowRisk = 4
	LowLeap = 80
	// These multiply the time that it takes to gain a speed: for a long hop, for a leap
	// off a ramp, and where there is no way to gain it.
	SpeedRisk        = 2
	SurfSpeedRisk    = 0.5
	MissingSpeedRisk = 3
	// DamageRisk is for each point of health, and FatalRisk for a fall that kills.
	DamageRisk = 0.002
	FatalRisk  = 30
	// A bridge costs BridgeRisk, and more for each unit of its length and climb. Beside
	// something that may carry a player, those cost only AidedShare. Without any
	// such thing it costs UnaidedRisk more, so that a long way round is tried first.
	BridgeRisk       = 20
	BridgeLengthRisk = 0.05
	BridgeClimbRisk  = 0.2
	AidedShare       = 0.05
	UnaidedRisk      = 80
	// Detour is how many times slower than open floor a way through a wall is taken to be.
	Detour = 5
	// SureRisk is the most that a way may have before closed doors, glass and a finer
	// survey are looked into. One of them is taken if it saves WorthOpening.
	// They are looked into again when doubt has added MoreRisk.
	SureRisk     = 12
	WorthOpening = 6
	MoreRisk     = 25
	// ObstacleTime is how far ahead of a hold-up its cause is looked for.
	ObstacleTime = 1.5
	// Doubt of a step spreads to those whose ends are so near, or within AlikeShare of a leap's length.
	AlikeWalk   = 32
	AlikeLeap   = 80
	AlikeBridge = 200
	AlikeShare  = 0.35
)

// The evaluator.
const (
	// RoundTime is the time within which stops compete with each other.
	RoundTime = 0.08
	// TurnShare is the part of a turn that cannot be made before the landing.
	TurnShare = 0.6
	// Speed up to the cap counts for FlightTime, and speed beyond it for SpeedMemory.
	FlightTime  = 0.25
	SpeedMemory = 2.4
	// StaminaDrag and StaminaDragGrowth give the speed that taps lose to the stamina timer.
	StaminaDrag       = 0.1
	StaminaDragGrowth = 0.3
	// StandingUp is the share of a frame's friction that it costs to land ducked before a tap.
	StandingUp = 0.85
	// RestShare is the part of the stamina timer that must be waited out before a hard jump.
	RestShare = 0.8
	// MissingHealth is the price of each point that a way needs and a runner lacks.
	MissingHealth = 0.03
	// Runners are as good as the same within a cell, and share a niche's troubles.
	CellSize     = 6
	CellSpeed    = 10
	CellHeadings = 16
	CellStamina  = 150
	// Off the ground, both also go by the upward speed.
	CellRise     = 40
	NicheRise    = 150
	NicheSize    = 24
	NicheSpeed   = 70
	NicheStamina = 400
	// A runner is like a stop of a known route within these, and PrecedentCredit
	// is the most by which it is then favoured.
	PrecedentReach   = 24
	PrecedentSpeed   = 120
	PrecedentStamina = 400
	PrecedentCredit  = 0.04
	// Little credit finds new ways. Where a first route was held up, every other pass gives
	// HardWonCredit, to carry its gains through the moves that were hard to find.
	HardWonCredit = 0.4
	// A runner who is early and NearLine alike may track the route frame by frame. One
	// who is OnLine can count on that, and gets OnLineCredit.
	NearLine     = 0.3
	OnLine       = 0.9
	OnLineCredit = 1
	// Dither is the time after which a route that is back in the same state has wasted it.
	Dither = 0.25
	// Outrun is how far behind a known route a runner is given up.
	Outrun = 1.3
)

// The controllers.
const (
	// LeadTime is how long before a landing the next move takes over.
	LeadTime = 0.08
	// Near is the distance at which a point is too close to steer by.
	Near = 14
	// Missed is how far below its target a flight is given up.
	Missed = 64
	// HaltRate is the speed allowed for each unit that is left to a halt.
	HaltRate = 6
	// GroundBrake is the share of the ground's push that is counted on to brake.
	GroundBrake = 0.6
	// LastSteering is the time before a landing in which a flight is left as it is.
	LastSteering = 0.07
	// A curve sheds length: CurveBend times the root of the spare share, up to
	// MostBend radians, which leaves TightestCurve of its length.
	CurveBend     = 3.3
	MostBend      = 1.3
	TightestCurve = 0.72
	// BrakeGain is the share of a flight's gain that its limit on speed allows for.
	BrakeGain = 0.45
	// A flight that has met something takes to the lanes again after CalmFrames, if LeastOnLanes are left.
	CalmFrames   = 8
	LeastOnLanes = 6
	// PushedTime is how long a flight goes on in a push before it is looked at again.
	PushedTime = 0.15
	// A runner who tracks a line makes up for an offset in about TrackTime, and is given up
	// when Astray. Before a jump it may be faster by what SpareBraking, in units/s², takes off.
	TrackTime    = 0.12
	Astray       = 32
	SpareBraking = 300
	// It keeps up to KeptSurplus of speed over the line's, and gives up no more than SpareShare
	// of what the line is about to.
	KeptSurplus = 3
	SpareShare  = 0.5
)

// The proposers.
const (
	// PathAhead and FloorAhead are how far the way and the floor are looked along.
	PathAhead  = 260
	FloorAhead = 160
	// Taps, Jumps and Glides count the flights of each kind that a stop is offered.
	Taps   = 5
	Jumps  = 4
	Glides = 6
	// A flight is forecast if it promises to come within Promise of the best, or else by LongShot.
	Promise  = 0.2
	LongShot = 0.15
	// No forecast is trusted within this time of a checkpoint.
	NearCheckpoint = 0.7
	// After the best forecast, up to MostFinished are played that are within Slack of it, and more by
	// as much as their stop leads the beam. The best jump and tap get KindSlack more, since the
	// evaluator compares the two poorly. MostMisses that find no floor are a last resort.
	MostFinished = 5
	Slack        = 0.005
	KindSlack    = 0.2
	MostMisses   = 2
	// DuckedSlack is how much worse than the standing landing a ducked one may look, and be flown.
	DuckedSlack = 0.05
	// The odds of what follows a run-up, of a short one, and of running off an edge.
	RunUpJump  = 0.5
	RunUpTap   = 0.25
	ShortRunUp = 0.3
	RunOff     = 0.5
	// LongestRunUp limits the time on the ground before a flight.
	LongestRunUp = 0.7
	// The odds of a flight's details: steering before the landing, staying ducked, and a
	// frame on the ground when over the cap and when not.
	Early       = 0.9
	Crouch      = 0.1
	WaitOverCap = 0.45
	Wait        = 0.08
	// The odds of keeping a flight's spare length, when that is little and when much, and
	// of braking it off.
	KeepLittle = 0.3
	KeepMuch   = 0.1
	BrakeOff   = 0.4
	// Scatter is how far, in columns, a target strays from its landing.
	Scatter = 0.7
	// Slow is the multiple of the running speed below which a runner may walk or halt,
	// and Stroll the odds that a faster one does.
	Slow   = 1.15
	Stroll = 0.25
	// Repeats counts the tries of a known route's move, which stray by RepeatScatter.
	Repeats       = 2
	RepeatScatter = 10
	// Within ArrivalTime of a goal that says how to arrive, a stop is offered Arrivals more moves.
	ArrivalTime = 1.2
	Arrivals    = 6
	// WildMoves counts a scout's random moves from a stop, which aim up to WildReach away.
	WildMoves = 6
	WildReach = 420
)

// The search. Widths are multiplied by the effort.
const (
	// Several narrow sweeps gain more than one wide one, so a quick search has only those.
	QuickFirstWidth = 12
	QuickPassWidth  = 10
	SpeedWidening   = 4
	FirstWidth      = 48
	MostWidth       = 10_000
	// Crowding is the time by which a niche falls behind once it has given a whole width.
	Crowding = 0.4
	// Patience is how long a sweep goes on without gaining Progress.
	Patience = 1.5
	Progress = 0.02
	// A held-up sweep is run again from Rewind before, Widen times wider. Once
	// past the hold-up, it goes on from Resume before.
	Rewind = 2.5
	Widen  = 4
	Resume = 0.5
	// Within NearMover of something that moves, a held-up sweep waits for MoverPatience.
	NearMover     = 128
	MoverPatience = 10
	// RunUps counts the starts that are tried for a timer, up to RunUpReach from its button.
	RunUps     = 12
	RunUpReach = 480
	RunUpWidth = 16
	// RunUpCost is what a second before the timer counts for.
	RunUpCost = 0.01
	// A machine may first gather speed for LapTime.
	LapTime  = 7
	LapWidth = 12
	// LapTurns counts the hops that a stop is then offered, which turn by up to LapTurn radians.
	LapTurns = 5
	LapTurn  = 2.5
	// The passes that improve a route begin at the width that expands about PassWork
	// stops, from LeastWidth to MostToBegin.
	PassWork    = 3000
	LeastWidth  = 40
	MostToBegin = 150
	// FixedPasses are run, unless FixedIdle in a row gain nothing. With time to spare the search
	// ends after MostIdle.
	FixedIdle = 3
	// A quick search runs from QuickPasses to MostQuickPasses. It goes on while a pass gains the share
	// QuickGain, or where it was held up while the last two gain HardWonGain.
	QuickPasses     = 2
	MostQuickPasses = 7
	QuickGain       = 0.004
	HardWonGain     = 0.0015
	// The width doubles after PassesPerWidth.
	PassesPerWidth = 6
	FixedPasses    = 15
	MostIdle       = 6
)

// A run that is given.
const (
	// It has a stop at each landing, and every KnownStride where there is none to come.
	KnownStride = 0.2
	// A stretch of it gets StretchPasses, StretchWidening times as wide as others. The rest of the run is rejoined
	// RejoinWidth wide, from RejoinTime after the stretch. If that fails, a runner may be off its line for RejoinLeeway.
	StretchPasses   = 6
	StretchWidening = 3
	RejoinWidth     = 16
	RejoinTime      = 0.5
	RejoinLeeway    = 5
	// KnownRunUp is how much of the time before its timer is searched again.
	KnownRunUp = 3
	// A door counts as open if it is at the start, or within AjarTime.
	AjarTime = 3
)

// The scouts and their archive.
const (
	// An archive keeps the earliest runner of each cell, and at most MostArchived.
	ArchiveSize     = 24
	ArchiveSpeed    = 50
	ArchiveHeadings = 8
	ArchiveStamina  = 450
	ArchivePhase    = 0.4
	MostArchived    = 80_000
	// An entry falls behind by EntryWear each time that it is expanded, by AreaWear for
	// each expansion in its area, and by Lateness for each second of its clock.
	AreaSize  = 96
	EntryWear = 0.3
	AreaWear  = 0.03
	Lateness  = 0.25
	// Areas are also told apart by the root of the speed, in units of AreaSpeed.
	AreaSpeed = 100
	// Daring is the share of a way's risk that a scout pays no heed to.
	Daring = 0.8
	// Unknown is how much farther from the goal than its parent a stop off the graph is taken to be.
	Unknown = 0.5
	// ScoutBatch entries are expanded side by side.
	ScoutBatch = 64
	// Breakthrough is the gain in cost-to-go at which the beam takes over again.
	Breakthrough = 0.8
	// FirstScouting is the frames that scouts get at a hold-up, and FirstDoubt the price
	// that its step then takes on. Up to MostReturns to it double the one and multiply the
	// other by DoubtGrowth. A step that is a last resort gets that many times the frames.
	FirstScouting = 800_000
	MostReturns   = 4
	LastResort    = 4
	FirstDoubt    = 3
	DoubtGrowth   = 4
	// The flat search stops after FlatPlans that do not fit a gap's place, or one with EasyGap to spare.
	FlatPlans = 3
	EasyGap   = 20
	// A drill plays a Brood of attempts in each generation. The first RandomGenerations are
	// random, and the others vary the best Parents, until IdleGenerations gain nothing.
	RandomGenerations = 4
	IdleGenerations   = 10
	Brood             = 128
	Parents           = 24
	// A miss counts each unit of height above and below its mark for so much.
	MissAbove = 0.5
	MissBelow = 2
	// SameHoldUp is the distance within which two hold-ups are one.
	SameHoldUp = 200
	// The search gives up when it has simulated LeastTrying frames without getting anywhere
	// new, TryingPerSpot for each foothold of the world, and TryingPerSecond for each second
	// that the way should take, up to MostTrying.
	LeastTrying     = 800_000
	TryingPerSpot   = 300
	TryingPerSecond = 100_000
	MostTrying      = 90_000_000
	// TryingWithAids is added in a world where something may carry a player.
	TryingWithAids = 8_000_000
	// AllTrying limits the whole search for a first route, news or none. For these limits a
	// look at the landings from a stop off the ground, and a spot of a new guide, count as so many frames.
	AllTrying = 240_000_000
	LookWork  = 400
	SpotWork  = 8
	// FatalTrying is the share of that which goes to a fall that kills.
	FatalTrying = 0.25
	// LongWay is the seconds of way from which TryingPerSecond grows in proportion.
	LongWay = 4
	// Surprise is by how much a move must beat the guide to become an edge.
	Surprise = 2
)
