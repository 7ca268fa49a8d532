package batch

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// claim notes the file that a job writes besides its result. That must lie in the
// batch's folder, and be no other job's.
func (f *File) claim(j job, task *question.Prepared) error {
	if task.HandsPath == "" {
		return nil
	}
	name := strings.ToLower(filepath.Clean(task.HandsPath))
	rival, taken := f.outputs[name]
	switch {
	case !filepath.IsLocal(name) || name == ".":
		return j.refuseOutput(fault.BadInput("a job writes only inside --out, and %s is not a file there", fault.Quote(task.HandsPath)))
	case taken && rival.String() != j.String():
		return j.refuseOutput(fault.BadInput("two jobs would write %s: give each its own [[job]] and name", fault.Quote(task.HandsPath)))
	}
	f.outputs[name] = j
	return nil
}

// output returns the place of the option that names a file to write.
func (j job) output() int {
	return slices.IndexFunc(j.options, func(o option) bool { return o.kind == outputFlag })
}

func (j job) refuseOutput(err error) error { return fault.AtLine(j.options[j.output()].line, err) }

// Outputs returns the files that the jobs of a checked file write in a folder, besides their results.
func (f *File) Outputs(folder string) (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(f.outputs)) {
		j := f.outputs[name]
		paths = append(paths, filepath.Join(folder, withOwnSlashes(j.values[j.output()])))
	}
	return paths
}

// checkOutputs makes their folders, and refuses one that would replace what it may not.
func (r *run) checkOutputs() error {
	if len(r.outputs) == 0 {
		return nil
	}
	inputs := filekind.WithEntityLists(r.Inputs())
	for _, path := range r.Outputs(r.Folder) {
		inside, err := filepath.Rel(textfile.Resolve(r.Folder), textfile.Resolve(path))
		switch {
		case err != nil || !filepath.IsLocal(inside):
			return fault.BadInput("cannot write %s: a link leads from it out of %s", path, r.Folder)
		case Keeps(r.Folder, path):
			return fault.BadInput("cannot write %s: the batch keeps its results under that name", path)
		}
		if err := fault.First(MakeFolder(filepath.Dir(path)), textfile.CheckWritable(path, inputs...), filekind.Hands.CheckReplaces(path)); err != nil {
			return err
		}
	}
	return nil
}

// lacksOutput reports that a job has a file to write which is not there.
func (r *run) lacksOutput(task *question.Prepared) bool {
	return task.HandsPath != "" && !isFile(filepath.Join(r.Folder, task.HandsPath))
}

func (r *run) saveOutput(task *question.Prepared, answer report.Answer) error {
	if task.HandsPath == "" {
		return nil
	}
	return report.SaveHands(filepath.Join(r.Folder, task.HandsPath), answer)
}
