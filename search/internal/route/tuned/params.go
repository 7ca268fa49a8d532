package tuned

import (
	"encoding/json"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// Params are the numbers and switches that can be set at run time, so that one build can be measured against itself.
type Params struct {
	// FirstWidth is that of the beam for a first route. A quick search refines it by QuickPasses of Width. A full one has
	// FullWork times their work, and goes on with generations of Abreast passes, whose width doubles every GenerationsPerWidth.
	FirstWidth, Width, GenerationsPerWidth, QuickPasses, FullWork, Abreast int
	// These make up a beam.Shape.
	Played, Followers, NicheCrowding, LayerCrowding, FollowerCrowding float32
	// Outrun is how far behind the incumbent a stop is given up. One that is ahead of a waypoint and just
	// like it is favoured by Credit. Among followers, not being like it at all costs Unlike.
	Outrun, Credit, Unlike float32
	// Stops are as good as the same within a cell, and share a niche's troubles.
	CellSize, CellSpeed, CellHeadings, NicheSize float32
	// Speed beyond the cap counts for SpeedMemory. TurnShare is the part of a turn that cannot be made before the landing.
	SpeedMemory, TurnShare float32
	// Each kind of take-off looks along Rays lines, up to the slope Spread off the way, and along Refined more near the best.
	// It is offered the flights within Window of the stop's best.
	Rays, Refined  int
	Spread, Window float32
	// Repeats counts the tries of the incumbent's move, of which all but one stray by up to Mutation.
	Repeats  int
	Mutation float32
	// RunUpTime is how long the ways to a timer's start are searched for, if there are some by then.
	RunUpTime float32
	// These switch strategies on.
	Laps, Rejoin, Explore, FlatSearch bool
	LuckParams
}

// Defaults returns what users get.
func Defaults() Params {
	return Params{
		FirstWidth: 20, Width: 20, GenerationsPerWidth: 3, QuickPasses: 3, FullWork: 8, Abreast: 4,
		Played: 1.8, Followers: 0.35, NicheCrowding: 0.7, LayerCrowding: 0.1, FollowerCrowding: 0.03,
		Outrun: 0.6, Credit: 0.1, Unlike: 0.2,
		CellSize: 3, CellSpeed: 4, CellHeadings: 32, NicheSize: 20, SpeedMemory: 3.5, TurnShare: 0.6,
		Rays: 7, Refined: 5, Spread: 1.1, Window: 0.8, Repeats: 4, Mutation: 10, RunUpTime: 1.8,
		Laps: true, Rejoin: true, Explore: true, FlatSearch: true, LuckParams: luckDefaults(),
	}
}

// ForQ3 widens the beams. A flight there can turn little, so more headings have to be kept, and runs are short.
func (p *Params) ForQ3() { p.FirstWidth, p.Width, p.FullWork = 40, 50, 5 }

// Set changes those that a JSON object names.
func (p *Params) Set(object string) error {
	decoder := json.NewDecoder(strings.NewReader(object))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(p)
	for _, count := range []int{p.FirstWidth, p.Width, p.GenerationsPerWidth, p.FullWork, p.Abreast, p.QuickPasses + 1, p.Rays + 1, p.Refined + 1, p.Repeats + 1,
		p.LuckRunUps, p.LuckWidth, p.Tries, p.Spreads, p.MendRuns, p.MendRounds + 1, p.Detours + 1} {
		err = fault.First(err, fault.Range("a count", count, 1, MostWidth))
	}
	for _, size := range []float32{p.Played, p.Followers + 1, p.CellSize, p.CellSpeed, p.NicheSize, p.SpeedMemory, p.RunUpTime, p.LossPrice, 1000 * p.RecordShare} {
		err = fault.First(err, fault.Range("a size", size, 0.1, MostWidth))
	}
	return fault.First(err, fault.Range("Rank", p.Rank, 0, 0.9))
}
