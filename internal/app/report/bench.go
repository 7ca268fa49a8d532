package report

import (
	"cmp"
	"fmt"
	"runtime"
)

// Bench is the answer to how fast this machine is.
type Bench struct {
	Header
	// Kernel names the lanes implementation in use.
	Kernel  string   `json:"kernel"`
	Rates   Rates    `json:"frames_per_second"`
	Timings []Timing `json:"searches"`
	// Signature is a hash of the searches' plans. It is empty if they were cut short.
	Signature string `json:"signature"`
}

// Rates are frames per second on one core: inside two whole searches, and then of hop-400.
type Rates struct {
	FlatSearch float64 `json:"flat_search,omitempty"`
	Route      float64 `json:"route,omitempty"`
	Lanes      float64 `json:"lanes"`
	GivenYaws  float64 `json:"lanes_given_yaws"`
	Scalar     float64 `json:"scalar"`
}

// Timing is one fixed search.
type Timing struct {
	Question string  `json:"question"`
	Value    float64 `json:"value"`
	Seconds  float64 `json:"seconds"`
}

// NewBench wraps measurements as an answer.
func NewBench(kernel string, rates Rates, timings []Timing, signature string) *Bench {
	return &Bench{newHeader("bench", nil), kernel, rates, timings, signature}
}

// Document has the rates and the searches.
func (a *Bench) Document() Document {
	rate := func(perSecond float64) string { return fmt.Sprintf("%.1f million frames/s", perSecond/1e6) }
	searches := Table{Columns: []string{"search", "value", "ms"}}
	for _, t := range a.Timings {
		searches.AddRow(t.Question, figure(t.Value), fmt.Sprintf("%.0f", 1000*t.Seconds))
	}
	var facts []Fact
	// Results of the first release have neither.
	if a.Rates.Route > 0 {
		facts = []Fact{{"in a flat search", rate(a.Rates.FlatSearch)}, {"in a route", rate(a.Rates.Route)}}
	}
	return Document{
		Title:    "Frames a second on one core",
		Subtitle: fmt.Sprintf("%s, %s/%s", a.Program, runtime.GOOS, runtime.GOARCH),
		Facts: append(facts, []Fact{
			{"kernel", a.Kernel},
			{"lanes", rate(a.Rates.Lanes)},
			{"lanes, yaws given", rate(a.Rates.GivenYaws)},
			{"exact step", rate(a.Rates.Scalar)},
			{"signature", cmp.Or(a.Signature, "none: cut short")},
		}...),
		Tables: []Table{searches},
		Notes:  []string{"The lanes and the exact step are timed bare, on hop-400. A search also chooses, scores and prunes.", "A change that only makes things faster leaves the signature as it is."},
	}
}
