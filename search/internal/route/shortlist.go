package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Most flights cannot come near the best one from their stop, and playing them is where the
// time would go. So they are weeded out twice: by their promise, and by a forecast on lanes.

// shortlist holds the moves that are offered from one stop.
type shortlist struct {
	// moves are those about to be launched, and offers those yet to be looked at.
	moves  []pilot.Move
	offers []offer
	// forecast is that of the sortie at hand, and standingOnly passes over its ducked landing.
	forecast     forecast
	standingOnly bool
	foresee      func(*pilot.Stop)
	// tail is the score of the beam's last survivor.
	tail float64
}

type offer struct {
	pilot.Move
	promise float64
}

// Play and Consider make a worker the proposer's Player.
func (w *worker) Play(m pilot.Move) {
	if w.moves = append(w.moves, m); len(w.moves) == pilot.FleetSize {
		w.launch()
	}
}

func (w *worker) Consider(m pilot.Move, promise float64) {
	w.offers = append(w.offers, offer{m, promise})
}

// launch plays all the moves.
func (w *worker) launch() {
	sorties := w.pilot.Launch(&w.from.Stop, w.moves, w.receive)
	for i := range sorties {
		w.pilot.Finish(&sorties[i], w.receive)
	}
	w.moves = w.moves[:0]
}

// playOffers launches the most promising fleet by fleet, until none can come near the best so far.
func (w *worker) playOffers() {
	slices.SortStableFunc(w.offers, func(a, b offer) int { return cmp.Compare(b.promise, a.promise) })
	mark := w.best
	if first := slices.IndexFunc(w.offers, func(o offer) bool { return o.promise < propose.Sure }); first >= 0 {
		mark = max(mark, w.offers[first].promise)
	}
	for rest := w.offers; ; mark = w.best {
		for ; len(rest) > 0 && len(w.moves) < pilot.FleetSize && rest[0].promise > mark-tuned.Promise; rest = rest[1:] {
			w.moves = append(w.moves, rest[0].Move)
		}
		if len(w.moves) == 0 {
			break
		}
		w.finishBest(w.pilot.Launch(&w.from.Stop, w.moves, w.receive))
		w.moves = w.moves[:0]
	}
	w.offers = w.offers[:0]
}

// forecast is the best score that a sortie should lead to, and that of its ducked landing.
type forecast struct {
	*pilot.Sortie
	worth, duckedWorth float64
}

// miss is the worth of a landing that finds no floor.
var miss = math.Inf(-1)

func (w *worker) addForecast(s *pilot.Stop) {
	if rating, known := w.evaluator.Rate(s); known {
		worth := rating.Score + w.evaluator.Precedent.Credit(s, rating.Score)
		if w.forecast.worth = max(w.forecast.worth, worth); s.Ducked {
			w.forecast.duckedWorth = worth
		}
	}
}

// finishBest plays the sorties that may matter. A scout plays them all.
func (w *worker) finishBest(sorties []pilot.Sortie) {
	forecasts := make([]forecast, 0, pilot.FleetSize)
	for i := range sorties {
		if w.forecast = (forecast{&sorties[i], miss, miss}); w.scouting || !w.pilot.Forecast(&sorties[i], w.foresee) {
			w.pilot.Finish(&sorties[i], w.receive)
		} else {
			forecasts = append(forecasts, w.forecast)
		}
	}
	slices.SortStableFunc(forecasts, func(a, b forecast) int { return cmp.Compare(b.worth, a.worth) })
	slack, landed, missed := tuned.Slack+max(w.from.Score-w.tail, 0), 0, 0
	var hasLanded [pilot.Recite]bool
	for _, f := range forecasts {
		action, children := w.moves[f.Index].Action, len(w.children)
		wanted := landed < tuned.MostFinished && f.worth > w.best-slack || !hasLanded[action] && f.worth > w.best-slack-tuned.KindSlack
		if f.worth == miss {
			missed++
			wanted = w.best == miss && missed <= tuned.MostMisses
		}
		if !wanted {
			continue
		}
		w.standingOnly = f.duckedWorth < f.worth-tuned.DuckedSlack
		if w.pilot.Finish(f.Sortie, w.receive); len(w.children) > children {
			hasLanded[action], landed = true, landed+1
		}
	}
	w.standingOnly = false
}
