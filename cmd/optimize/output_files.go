package main

import (
	"os"
	"strconv"

	"github.com/hopsolve/hopsolve/internal/app/batch"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// work is what is known of an answer's files before there is an answer.
type work struct {
	// plots names those that may go beside --plot.
	plots           []string
	planless, onMap bool
	// morePlans is the most plans that there can be besides the best.
	morePlans int
	inputs    []string
	// folder is a batch's, or "".
	folder string
}

// outputFile is a file that may be written, and what for.
type outputFile struct{ path, purpose string }

func (o outputs) furtherTape(index int) string { return textfile.Beside(o.tape, strconv.Itoa(index+1)) }

// files lists those that the flags name, and all that may go beside them.
func (o outputs) files(w work) (files []outputFile) {
	for _, file := range []outputFile{{o.tape, "--tape"}, {o.hltas, "--hltas"}, {o.html, "--html"}, {o.plot, "--plot"}} {
		if file.path != "" {
			files = append(files, file)
		}
	}
	if o.nav != "" && !o.navIsFolder() {
		files = append(files, outputFile{o.nav, "--nav"})
	}
	if o.tape != "" && !textfile.IsStream(o.tape) {
		for i := range w.morePlans {
			files = append(files, outputFile{o.furtherTape(i), "a further plan beside --tape " + o.tape})
		}
	}
	if o.plot != "" {
		for _, name := range w.plots {
			files = append(files, outputFile{textfile.Beside(o.plot, name), "a plot beside --plot " + o.plot})
		}
	}
	return files
}

// checkFiles refuses a file that cannot be written, or that would replace
// anything else that the command reads or writes.
func (w work) checkFiles(files []outputFile) error {
	taken := map[string]string{}
	for _, file := range files {
		if err := textfile.CheckWritable(file.path, w.inputs...); err != nil {
			return fault.BadInput("%s: %w", file.purpose, err)
		}
		if textfile.IsStream(file.path) {
			continue
		}
		place := textfile.Identity(file.path)
		rival := taken[place]
		switch {
		case w.folder != "" && batch.Keeps(w.folder, file.path):
			return fault.BadInput("%s: cannot write %s: the batch keeps its results under that name", file.purpose, file.path)
		case textfile.IsOpenAs(file.path, os.Stdout):
			rival = "standard output"
		}
		if rival != "" {
			return fault.BadInput("two outputs would be written to %s, %s and %s: give each its own file", file.path, rival, file.purpose)
		}
		taken[place] = file.purpose
	}
	return nil
}
