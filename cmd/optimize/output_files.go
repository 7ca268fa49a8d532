package main

import (
	"os"
	"slices"
	"strconv"

	"github.com/hopsolve/hopsolve/internal/app/batch"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

// work is what is known of an answer's files before there is an answer.
type work struct {
	// plots names those that may go beside --plot.
	plots           []string
	planless, onMap bool
	// morePlans is the most plans that there can be besides the best.
	morePlans int
	inputs    []string
	// course is the one that will be searched, or nil.
	course *search.Course
	// folder is a batch's, or "".
	folder string
	// draft is the file of the search's best so far, if the answer is to take its place.
	draft string
}

// outputFile is a file that may be written, and what for.
type outputFile struct {
	path, purpose string
	kind          filekind.Kind
}

// fileFlag is a flag that names a file to write.
type fileFlag struct {
	name string
	path *string
	kind filekind.Kind
	// sides are the words that name the files which may go beside it, and side says what those are.
	sides []string
	side  string
}

func furtherPlan(index int) string { return strconv.Itoa(index + 1) }

func (o *outputs) tapeFlag(w work) fileFlag {
	flag := fileFlag{name: "--tape", path: &o.tape, kind: filekind.Tape, side: "a further plan"}
	for i := 0; i < w.morePlans && !textfile.IsStream(o.tape); i++ {
		flag.sides = append(flag.sides, furtherPlan(i))
	}
	return flag
}

// fileFlags lists those that are given.
func (o *outputs) fileFlags(w work) []fileFlag {
	flags := []fileFlag{
		o.tapeFlag(w),
		{name: "--hltas", path: &o.hltas, kind: filekind.Script},
		{name: "--html", path: &o.html, kind: filekind.Page},
		{name: "--save-hands", path: &o.hands, kind: filekind.Hands},
		{name: "--plot", path: &o.plot, kind: filekind.Picture, sides: w.plots, side: "a plot"},
	}
	if !o.navIsFolder() {
		flags = append(flags, fileFlag{name: "--nav", path: &o.nav, kind: filekind.BotRecord})
	}
	return slices.DeleteFunc(flags, func(flag fileFlag) bool { return *flag.path == "" })
}

// files lists what the flag may write if it names that path.
func (f fileFlag) files(path string) []outputFile {
	files := []outputFile{{path, f.name, f.kind}}
	for _, word := range f.sides {
		files = append(files, outputFile{textfile.Beside(path, word), f.side + " beside " + f.name + " " + path, f.kind})
	}
	return files
}

// files lists those that the flags name, and then all that may go beside them.
func (o outputs) files(w work) []outputFile {
	var named, beside []outputFile
	for _, flag := range o.fileFlags(w) {
		files := flag.files(*flag.path)
		named, beside = append(named, files[0]), append(beside, files[1:]...)
	}
	return append(named, beside...)
}

// checkFiles refuses a file that cannot be written, or that would replace a file
// of another kind, or anything else that the command reads or writes.
func (w work) checkFiles(files []outputFile) error {
	taken, inputs := map[string]string{}, filekind.WithEntityLists(w.inputs)
	for _, file := range files {
		if err := textfile.CheckWritable(file.path, inputs...); err != nil {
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
		if err := file.kind.CheckReplaces(file.path); err != nil {
			return fault.BadInput("%s: %w", file.purpose, err)
		}
		taken[place] = file.purpose
	}
	return nil
}
