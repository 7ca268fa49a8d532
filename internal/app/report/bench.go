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

// Rates are frames per second of hop-400 on one core.
type Rates struct {
	Lanes     float64 `json:"lanes"`
	GivenYaws float64 `json:"lanes_given_yaws"`
	Scalar    float64 `json:"scalar"`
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
	return Document{
		Title:    "Hop-400 on one core",
		Subtitle: fmt.Sprintf("%s, %s/%s", a.Program, runtime.GOOS, runtime.GOARCH),
		Facts: []Fact{
			{"kernel", a.Kernel},
			{"lanes", rate(a.Rates.Lanes)},
			{"lanes, yaws given", rate(a.Rates.GivenYaws)},
			{"exact step", rate(a.Rates.Scalar)},
			{"signature", cmp.Or(a.Signature, "none: cut short")},
		},
		Tables: []Table{searches},
		Notes:  []string{"A change that only makes things faster leaves the signature as it is."},
	}
}
