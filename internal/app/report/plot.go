package report

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// illustrated is an answer that supplies its own plots. Any other gets those
// of its plan.
type illustrated interface{ charts() []chart.Chart }

func chartsOf(answer Answer) []chart.Chart {
	if own, ok := answer.(illustrated); ok {
		return own.charts()
	}
	return traceCharts(answer.Head().replay())
}

// ErrNoPlots says that an answer has nothing to draw.
var ErrNoPlots = errors.New("there is nothing to plot")

// CheckPlotName refuses a file name that says neither SVG nor PNG.
func CheckPlotName(path string) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".svg" && extension != ".png" {
		return fault.BadInput("cannot write %s: the name of a plot must end in .svg or .png", path)
	}
	return nil
}

// SavePlots draws all of an answer's plots in one SVG or PNG file. If there are
// several, each also gets a file of its own, such as jump-speed.png beside
// jump.png.
func SavePlots(path string, answer Answer) error {
	if err := CheckPlotName(path); err != nil {
		return err
	}
	charts, d, extension := chartsOf(answer), answer.Document(), filepath.Ext(path)
	if len(charts) == 0 {
		return ErrNoPlots
	}
	save := func(path string, charts ...chart.Chart) error {
		sheet := chart.Sheet{Title: d.Title, Lines: []string{d.Subtitle, d.summary()}, Charts: charts}
		if strings.EqualFold(extension, ".png") {
			return textfile.Write(path, sheet.WritePNG)
		}
		return textfile.Write(path, sheet.WriteSVG)
	}
	err := save(path, charts...)
	for i := 0; err == nil && len(charts) > 1 && i < len(charts); i++ {
		err = save(textfile.Beside(path, charts[i].Name), charts[i])
	}
	return err
}
