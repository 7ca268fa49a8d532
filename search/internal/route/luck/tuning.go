package luck

// Times are in seconds, and lengths in units.
const (
	// A run that ends a step farther than this from its plan, across or in height, is lost.
	strayReach = 160
	strayRise  = 48

	// A flight is corrected unless it ends nearEnough to its plan, or missPerTry more for each correction
	// tried. A wrong heading, a lack of speed and an edge nearby count too.
	nearEnough    = 26
	missIfGrazing = 30
	missPerTry    = 2
	missPerRadian = 40
	missPerSpeed  = 0.25
	// After a miss of over safeMiss, a finished way's player thinks the next step through for each FOG that is not unlikely.
	safeMiss = 14
	unlikely = 0.03

	// A party has partySize runs. Its first scouts screen each step that is offered.
	partySize = 48
	scouts    = 5
	// The first draws of those have fixed FOGs.
	draws = 4
	// A stage is tested on testSize runs, and up to mostJoining of those that it loses join the party.
	testSize    = 400
	mostJoining = 8
	// Mending has up to mendRounds, and ends after one in vain, or more while many runs are lost. Each varies mendPatches steps
	// within mendReach of a loss, tries them on mendSample lost runs, and tests the best mendTests.
	mendRounds             = 8
	mendPatches, mendTests = 48, 2
	mendReach, mendSample  = 3, 10
	// A step's risk is known well enough once it has lost mostLost runs.
	mostLost = 8
	// drawRisk is what it counts to lose a run of a fixed draw, which a player will ask for.
	drawRisk = 0.02
	// overError is how many times a player's errors a party makes, so that a way has some margin.
	overError = 1.5
	// For the same reason a share of its flights, slumping, go without slump of their gain. After a stall, none does.
	slumping, slump = 0.2, 0.4

	// Near misses are many for each run that is lost, so they tell of risks too small for a party to meet. A stop
	// within grazeRoom of an edge raises one alarm, as does a miss of missPerAlarm, and a flight that only a
	// correction saves raises rescueAlarm. Each counts as alarmRisk of a loss.
	missPerAlarm = 30
	rescueAlarm  = 5
	grazeRoom    = 8
	alarmRisk    = 0.004
	// Each unit/s that a run lacks of ampleSpeed, in top speeds, costs speedWorth, since slow hops fall short.
	ampleSpeed = 1.15
	speedWorth = 0.003

	// Losing a run costs so many seconds, and so many times the way's own length.
	lossPrice, lossPricePerSecond = 60, 4
	// safetyFactor multiplies that for the likeliest way.
	safetyFactor = 10

	// A stage gains stride of the cost-to-go. It begins up to rewind before the end of the last.
	stride = 3
	rewind = 1.5
	// A stage whose risk costs more than worrying is tried again, up to tries times in all.
	worrying = 5
	tries    = 3
	// Losing one run in manyLost calls for a wider beam.
	manyLost = 12
	// A beam stalls after patience without progress, and the planner gives up after mostStalls in a row.
	patience   = 3
	mostStalls = 7
	// memory is how far back the parties are kept.
	memory = rewind * (mostStalls/2 + 2)

	// roundTime is the time within which parties compete, and width how many go on from it.
	roundTime = 0.2
	width     = 5
	// Up to mostProven times as many are played in full, batch at a time.
	mostProven = 2
	batch      = 4
	// crowding is what a party's score loses for each better one in its niche.
	crowding = 0.15

	// Once a party is beyond the mark, only those go on whose score is hopeful better.
	hopeful = 0.05
	// stageWork is what a stage counts on the progress meter.
	stageWork = 500

	// A step on the ground lasts at least shortestRun, unless it begins within nearCheckpoint of one.
	shortestRun    = 0.22
	nearCheckpoint = 48
	// A party is offered at most mostRuns steps on the ground, and variations of its best step and of
	// the best way's from within likeReach.
	mostRuns   = 3
	variations = 4
	likeReach  = 48
	// A step dithers if it gains under leastProgress of its own time in cost-to-go.
	leastProgress = 0.2
	// A party within nearLeap of a leap is offered so many leaps from a run. Those last
	// beyondAnyEdge, or jump sooner, by a guess that allows stopTime.
	nearLeap      = 160
	leaps         = 2
	beyondAnyEdge = 1.2
	stopTime      = 0.3
	// It is also offered keptStands jumps from a stand, which begin up to longestRunUp from their edge and end within
	// standReach. They are the best of standGenerations, each of standBrood tries, of which standTests are tested.
	keptStands       = 3
	longestRunUp     = 110
	standReach       = 340
	standGenerations = 3
	standBrood       = 48
	standTests       = 8
	// A jump of the flat search is offered within scriptReach of its spot. Its run-up ends in frames of usualStride.
	scriptReach = 320
	usualStride = 2.7
	// Most targets are moved edgeRoom in from the edges of their floor.
	edgeRoom = 32
	// A flight that keeps under the speed cap aims capRoom below it.
	capRoom = 4

	// Crowd is how many runs measure a finished way.
	Crowd = 1000
	// lastTries is how often a run that has not arrived by then repeats the last step.
	lastTries = 3
)

// Moves are proposed as if the runner had each of luckShares of its speed, as bad luck leaves it.
var luckShares = [...]float32{1, 0.82, 0.65}
