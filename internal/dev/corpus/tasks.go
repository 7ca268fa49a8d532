//go:build unix

package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// task is a row of a table of whole-map routes.
type task struct {
	name, rules string
	set         mapSet
	// args follow "optimize route".
	args []string
	// released is the frames to beat, or 0.
	released int
}

// mapSet says whether a task may be tuned on.
type mapSet string

const allMaps, tuningMaps, heldOutMaps mapSet = "all", "tuning", "held-out"

// heldOutEvery is the stride of the rows that are held out.
const heldOutEvery = 3

// settings holds the variables that each kind of server changes.
var settings = map[string][]string{
	"stock":    nil,
	"surf":     {"sv_airaccelerate=100"},
	"uncapped": {"sv_airaccelerate=100", "sv_enablebunnyhopping=1", "sv_autobunnyhopping=1"},
}

// readTasks reads a table whose first columns are file, rules, to and released.
// Files are relative to it.
func readTasks(path string) ([]task, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	columns := []string{"file", "rules", "to", "released"}
	if len(rows) == 0 || len(rows[0]) < len(columns) || !slices.Equal(rows[0][:len(columns)], columns) {
		return nil, fmt.Errorf("%s: the first columns must be %s", path, strings.Join(columns, ", "))
	}
	var tasks []task
	for i, row := range rows[1:] {
		t := task{name: strings.TrimSuffix(filepath.Base(row[0]), filepath.Ext(row[0])), args: []string{filepath.Join(filepath.Dir(path), row[0])}}
		t.rules, t.set = row[1], tuningMaps
		if (i+1)%heldOutEvery == 0 {
			t.set = heldOutMaps
		}
		variables, known := settings[row[1]]
		if !known {
			return nil, fmt.Errorf("%s: line %d: unknown rules %q", path, i+2, row[1])
		}
		for _, variable := range variables {
			t.args = append(t.args, "--set", variable)
		}
		if row[2] != "" {
			t.args = append(t.args, "--to="+row[2])
		}
		if row[3] != "" {
			if t.released, err = strconv.Atoi(row[3]); err != nil {
				return nil, fmt.Errorf("%s: line %d: %w", path, i+2, err)
			}
		}
		tasks = append(tasks, t)
	}
	return tasks, nil
}
