package main

import (
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// tryWord marks the name of a file that went beside an older one, as in run-try.csv.
const tryWord = "try"

// forTry returns outputs that replace no file, for a search that fell short or was
// interrupted. A run that does not arrive also gets no script and no bot file.
func (o outputs) forTry(cmd *cobra.Command, w work, answer report.Answer) outputs {
	if report.FallsShort(answer) {
		for _, path := range []*string{&o.hltas, &o.nav} {
			if *path != "" {
				cmd.PrintErrln("warning: the run does not arrive, so nothing was written to", *path)
			}
			*path = ""
		}
	}
	o.spareRecords = true
	for _, flag := range o.fileFlags(w) {
		free := o.freePath(w, flag)
		if free == *flag.path || flag.path == &o.tape && answer.Head().Tape.Plan == nil {
			continue
		}
		cmd.PrintErrf("This is only a try, so %s is kept as it is, and %s goes to %s.\n", *flag.path, flag.name, free)
		*flag.path = free
	}
	return o
}

// freePath returns the flag's own path if writing there replaces nothing, and otherwise
// the first beside it that does not. The search's own draft may be replaced.
func (o outputs) freePath(w work, flag fileFlag) string {
	exists := func(file outputFile) bool {
		_, err := os.Lstat(file.path)
		return err == nil && file.path != w.draft && !textfile.IsStream(file.path)
	}
	if !slices.ContainsFunc(flag.files(*flag.path), exists) {
		return *flag.path
	}
	planned := o.files(w)
	taken := func(file outputFile) bool {
		return exists(file) || slices.ContainsFunc(planned, func(other outputFile) bool { return textfile.IsSame(file.path, other.path) })
	}
	path := textfile.Beside(*flag.path, tryWord)
	for n := 2; slices.ContainsFunc(flag.files(path), taken); n++ {
		path = textfile.Beside(*flag.path, tryWord+strconv.Itoa(n))
	}
	return path
}
