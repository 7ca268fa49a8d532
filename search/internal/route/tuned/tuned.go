// Package tuned holds the numbers that the stages of the route search share, and as [Params] those that
// can be set at run time. A number that serves one function is named there instead. None of them can make a
// route wrong, only slower or harder to find. Judge a change by the whole corpus, never by one map.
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
	HopDelay     = 0.17
	RestDelay    = 0.5
	TeleportTime = 0.5
	// A jump also costs JumpRecovery of the open way after it, in which speed comes back over about RecoveryTime.
	JumpRecovery = 0.35
	RecoveryTime = 2.8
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
	// Where speed does not last, a ramp that takes Unheard times the cruising speed is no better than a bridge.
	Unheard = 2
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
	// It also pays UnaidedPrice times a caller's price, since one bridge would otherwise beat a row of dear leaps.
	UnaidedPrice = 8
	// DescentRate is the height that a bridge comes down in a second.
	DescentRate = 600
	// Detour is how many times slower than open floor a way through a wall is taken to be.
	Detour = 5
	// SureRisk is the most that a way may have before closed doors, glass and a finer
	// survey are looked into. One of them is taken if it saves WorthOpening.
	// They are looked into again when penalties have added MoreRisk.
	SureRisk     = 12
	WorthOpening = 6
	MoreRisk     = 25
	// ObstacleTime is how far ahead of a stall its cause is looked for.
	ObstacleTime = 1.5
	// A penalty on a step spreads to those whose ends are so near, or within AlikeShare of a leap's length.
	AlikeWalk   = 32
	AlikeLeap   = 80
	AlikeBridge = 200
	AlikeShare  = 0.35
)

// The evaluator.
const (
	// RoundTime is the time within which stops compete with each other.
	RoundTime = 0.08
	// Speed up to the cap counts for FlightTime.
	FlightTime = 0.33
	// Beyond Racing times the cruising speed, speed is of use for at least RacingTime, but each unit for less.
	Racing     = 1.5
	RacingTime = 1
	// StaminaDrag and StaminaDragGrowth give the speed that taps lose to the stamina timer.
	StaminaDrag       = 0.1
	StaminaDragGrowth = 0.3
	// StandingUp is the share of a frame's friction that it costs to land ducked before a tap.
	StandingUp = 0.85
	// RestShare is the part of the stamina timer that must be waited out before a hard jump.
	RestShare = 0.8
	// MissingHealth is the price of each point that a way needs and a runner lacks.
	MissingHealth = 0.03
	// Cells and niches also go by the stamina timer, and off the ground by the upward speed.
	CellStamina  = 150
	CellRise     = 40
	NicheSpeed   = 70
	NicheStamina = 400
	NicheRise    = 150
	// A stop is half like a waypoint if it is off by one of these, or slower by LikeSlower.
	LikeReach  = 24
	LikeSpeed  = 120
	LikeSlower = 20
	// Surprise is by how much a move must beat the guide to become an edge.
	Surprise = 2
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
)

// The proposers.
const (
	// PathAhead and FloorAhead are how far the way and the floor are looked along.
	PathAhead  = 260
	FloorAhead = 160
	// RefinedSlope is how far a refined line strays from the best.
	RefinedSlope = 0.12
	// RimError is how far a landing may be from where it is predicted. A spot of the way is
	// tried if it is less than Hope columns out of reach.
	RimError = 5
	Hope     = 1.5
	// A take-off is offered flights to so many spots of the way, and landings of the incumbent.
	Sights  = 2
	Rejoins = 3
	// The odds of a further landing on a ledge, of braking off spare length, of staying
	// ducked, and of a run-up that is no longer than ShortRunUp.
	OtherLanding   = 0.25
	BrakeOdds      = 0.1
	CrouchOdds     = 0.1
	ShortRunUpOdds = 0.3
	ShortRunUp     = 48
	// LongestRunUp limits the time on the ground before a flight.
	LongestRunUp = 0.7
	// Launching is the multiple of the running speed from which a slope may throw a runner.
	Launching = 1.8
	// MostLean is how far a Quake 3 flight may head off its line, in radians.
	MostLean = 0.25
	// Glides counts the moves that stay on a ramp.
	Glides = 6
	// Within NearCheckpoint of one, flights are aimed straight through it.
	NearCheckpoint = 0.7
	// Slow is the multiple of the running speed below which a runner may walk or halt,
	// and Stroll the odds that a faster one does.
	Slow   = 1.15
	Stroll = 0.25
	// Within ArrivalTime of a goal that says how to arrive, a stop is offered Arrivals more moves.
	ArrivalTime = 1.2
	Arrivals    = 6
	// The explorer plays AdvisedMoves from a stop, and WildMoves that aim up to WildReach away.
	AdvisedMoves = 6
	WildMoves    = 6
	WildReach    = 420
)

// The run-up to a timer.
const (
	// RunUps counts the standing starts that are tried, up to RunUpReach from the button and LongestWayToStart from pressing it.
	RunUps            = 12
	RunUpReach        = 480
	LongestWayToStart = 6
	// RunUpCost is what a second before the timer counts for.
	RunUpCost = 0.01
	// A machine may first gather speed for LapTime, of which it spreads out for LapSpreadTime.
	LapTime       = 7
	LapSpreadTime = 1.1
	LapWidth      = 4
	// LapTurns counts the hops that a stop is then offered, which turn by up to LapTurn radians.
	LapTurns = 5
	LapTurn  = 2.5
	// Within LaunchTime of the start, LaunchMoves onward are played. LaunchCrowding spreads the ones that are kept.
	LaunchTime     = 0.25
	LaunchMoves    = 4
	LaunchCrowding = 0.05
	// Each pass searches OwnRunUp of the incumbent's again, and KnownRunUp of a given run's.
	OwnRunUp   = 0.6
	KnownRunUp = 3
)

// Refining.
const (
	// The first pass expands at most FirstPassWork nodes, unless that makes it narrower than LeastWidth.
	FirstPassWork = 40_000
	LeastWidth    = 6
	MostWidth     = 512
	// With time to spare, the search ends after MostIdle passes in a row that gain nothing.
	MostIdle = 6
	// A given run has a stop at each landing, and every KnownStride where there is none to come.
	KnownStride = 0.2
	// A door counts as open if it is at the start, or within AjarTime.
	AjarTime = 3
)

// Finding a first route.
const (
	// Patience is how long a beam goes on without gaining Progress. Once past the stall, it goes on from Resume before.
	Patience = 1.5
	Progress = 0.02
	Resume   = 0.5
	// At a leap that a caller has priced, it waits for those that pay up to PriceLeeway times as much as the guide expects.
	PriceLeeway = 3
	// Breakthrough is the gain in cost-to-go that is past a stall, and SameStall the distance within which two are one.
	Breakthrough = 0.8
	SameStall    = 200
	// Timing matters within NearMover of something that moves.
	NearMover = 128
	// The explorer's archive keeps the earliest node of each cell, and at most MostArchived.
	ArchiveSize     = 24
	ArchiveSpeed    = 50
	ArchiveHeadings = 8
	ArchivePhase    = 0.4
	MostArchived    = 40_000
	// An entry falls behind by EntryWear each time that it is expanded, by AreaWear for
	// each expansion in its area, and by Lateness for each second of its clock.
	AreaSize  = 96
	EntryWear = 0.3
	AreaWear  = 0.03
	Lateness  = 0.25
	// Areas are also told apart by the root of the speed, in units of AreaSpeed.
	AreaSpeed = 100
	// Daring is the share of a way's risk that the explorer pays no heed to.
	Daring = 0.8
	// Unknown is how much farther from the goal than its parent a stop off the graph is taken to be.
	Unknown = 0.5
	// ExploredAtOnce entries are expanded side by side.
	ExploredAtOnce = 64
	// FirstExploring is the work that the explorer gets at a stall, and FirstPenalty the price
	// that its step then takes on. Up to MostReturns to it double the one and multiply the
	// other by PenaltyGrowth. A step that is a last resort gets that many times the work.
	FirstExploring = 800_000
	MostReturns    = 4
	LastResort     = 4
	FirstPenalty   = 3
	PenaltyGrowth  = 4
	// The flat search's jump begins from a stop up to Rewind before the stall. It stops after
	// FlatPlans that do not fit the place, or one with EasyGap to spare.
	Rewind    = 2.5
	FlatPlans = 3
	EasyGap   = 20
	// Before that the leap is drilled for up to Drills rounds.
	Drills = 4
)

// Giving up. Work is in frames stepped.
const (
	// A look at the landings from a stop in the air, an expansion, and a spot of a new guide count as so many.
	LookWork      = 400
	ExpansionWork = 60
	SpotWork      = 8
	// The search gives up after LeastTrying without getting anywhere new, TryingPerSpot for each
	// foothold of the world, and TryingPerSecond for each second that the way should take.
	LeastTrying     = 800_000
	TryingPerSpot   = 300
	TryingPerSecond = 100_000
	// TryingWithAids is added in a world where something may carry a player.
	TryingWithAids = 8_000_000
	// LongWay is the seconds of way from which TryingPerSecond grows in proportion.
	LongWay = 4
	// Under luck a step that looks sure gets LuckTrying times the first and the last of those.
	LuckTrying = 3
	// MostTrying limits that, and AllTrying the whole search for a first route, news or none.
	MostTrying = 90_000_000
	AllTrying  = 240_000_000
)
