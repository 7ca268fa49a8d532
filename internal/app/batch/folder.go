package batch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// ReadFolder reads the jobs of a folder's table. Without a table it reads the
// results that are there, and warns. Its plots show the figure of that name, or
// for "" each command's main one.
func ReadFolder(folder, figure string) (*report.Sweeps, error) {
	rows, err := readTable(filepath.Join(folder, tableName))
	if errors.Is(err, report.ErrNewerFormat) {
		return nil, err
	} else if err == nil {
		return sweepsOf(folder, rows, figure)
	}
	lack := err.Error()
	if errors.Is(err, fs.ErrNotExist) {
		lack = "there is no " + tableName
	}
	listing, warnings, err := listAll(folder)
	if err != nil {
		return nil, err
	}
	warnings = append(warnings, lack+", so failed and unfinished jobs are not known: a run without --shard writes the table")
	sweeps, err := report.NewSweeps(folder, listing, figure)
	if err == nil {
		sweeps.Warnings = warnings
	}
	return sweeps, err
}

// Keeps reports whether path is the table of a batch's folder, or is named as a
// result in it.
func Keeps(folder, path string) bool {
	place := textfile.Identity(path)
	return place == textfile.Identity(filepath.Join(folder, tableName)) ||
		filepath.Dir(place) == textfile.Identity(folder) && resultName.MatchString(place)
}

// resultFiles lists the files that are named as results.
func resultFiles(folder string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fault.BadInput("%w", err)
	}
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.IsDir() || !resultName.MatchString(entry.Name()) }), nil
}

// sweepsOf reads the results that the rows name, and no other.
func sweepsOf(folder string, rows []row, figure string) (*report.Sweeps, error) {
	files, err := resultFiles(folder)
	if err != nil {
		return nil, err
	}
	listing, seen := report.Listing{Jobs: []*report.Job{}}, map[string]bool{}
	var newer []error
	for _, r := range rows {
		key := cmp.Or(r.file, r.Command+" "+r.Options.String())
		if seen[key] {
			continue
		}
		if seen[key] = true; r.file == "" {
			listing.Failed = append(listing.Failed, r.Setback)
			continue
		}
		switch job, err := report.ReadJob(filepath.Join(folder, filepath.Base(r.file))); {
		case err == nil:
			listing.Jobs = append(listing.Jobs, job)
		case errors.Is(err, fs.ErrNotExist):
			r.Reason = r.file + " is not in the folder"
			listing.Missing = append(listing.Missing, r.Setback)
		case errors.Is(err, report.ErrNewerFormat):
			newer = append(newer, err)
			fallthrough
		default:
			r.Reason = err.Error()
			listing.Missing = append(listing.Missing, r.Setback)
		}
	}
	for _, file := range files {
		if !seen[file.Name()] {
			listing.Others++
		}
	}
	sweeps, err := report.NewSweeps(folder, listing, figure)
	if err == nil && newer != nil {
		sweeps.Warnings = append(sweeps.Warnings, newerWarning(newer))
	}
	return sweeps, err
}

// newerWarning tells of the results that a later version wrote.
func newerWarning(errs []error) string {
	if len(errs) == 1 {
		return fmt.Sprintf("left out %v", errs[0])
	}
	return fmt.Sprintf("left out %d newer results, the first %v", len(errs), errs[0])
}

// listAll reads every result. Of a job whose input file was changed it keeps the
// newest, which is a guess.
func listAll(folder string) (listing report.Listing, warnings []string, err error) {
	files, err := resultFiles(folder)
	if err != nil {
		return listing, nil, err
	}
	type found struct {
		index   int
		written time.Time
	}
	seen := map[string]found{}
	var newer, unread []error
	for _, file := range files {
		info, infoErr := file.Info()
		job, err := report.ReadJob(filepath.Join(folder, file.Name()))
		if err = fault.First(err, infoErr); errors.Is(err, report.ErrNewerFormat) {
			newer = append(newer, err)
			continue
		} else if err != nil {
			unread = append(unread, err)
			continue
		}
		question := job.Command + " " + job.Options.String()
		old, again := seen[question]
		if !again {
			seen[question], listing.Jobs = found{len(listing.Jobs), info.ModTime()}, append(listing.Jobs, job)
			continue
		}
		if listing.Others++; info.ModTime().After(old.written) {
			seen[question], listing.Jobs[old.index] = found{old.index, info.ModTime()}, job
		}
	}
	if len(listing.Jobs) == 0 && newer != nil {
		return listing, nil, newer[0]
	} else if len(listing.Jobs) == 0 {
		return listing, nil, fault.BadInput("%s holds no result of a batch", folder)
	}
	if newer != nil {
		warnings = append(warnings, newerWarning(newer))
	}
	if unread != nil {
		warnings = append(warnings, fmt.Sprintf("%d of %d files cannot be read, the first %v", len(unread), len(files), unread[0]))
	}
	if listing.Others > 0 {
		warnings = append(warnings, "some jobs have results for several versions of an input file, and the one computed last may not be for the file as it is now")
	}
	return listing, warnings, nil
}
