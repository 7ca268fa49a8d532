package batch

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/filekind"
)

// job is one combination, with a value for each option of its table.
type job struct {
	*table
	file   *File
	values []string
}

// job returns the combination of that index.
func (f *File) job(index int) job {
	t := &f.tables[sort.Search(len(f.tables), func(i int) bool { return f.tables[i].first > index })-1]
	j, rest := job{t, f, make([]string, len(t.options))}, index-t.first
	for i, o := range slices.Backward(t.options) {
		j.values[i], rest = o.values[rest%len(o.values)], rest/len(o.values)
	}
	return j
}

// cells returns the options that the answer depends on, sorted by name.
func (j job) cells() report.Cells {
	cells := make(report.Cells, 0, len(j.options))
	for i, o := range j.options {
		if o.name != workersKey {
			cells = append(cells, report.Cell{Name: o.name, Value: j.values[i]})
		}
	}
	slices.SortFunc(cells, byName)
	return cells
}

func byName(a, b report.Cell) int { return strings.Compare(a.Name, b.Name) }

func (j job) String() string { return strings.TrimSpace(j.question.Name + " " + j.cells().String()) }

func withOwnSlashes(name string) string {
	return filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
}

// path finds a file from the job file's folder, with either kind of slash.
func (j job) path(name string) string { return fromFolder(j.folder, withOwnSlashes(name)) }

func fromFolder(folder, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// prepare fills in the question's form, as the command line would. It uses
// that many workers, unless the job says otherwise.
func (j job) prepare(workers int) (*question.Prepared, error) {
	form := j.question.NewForm()
	form.Share(&j.file.shelf)
	_ = form.Flags.Set(workersKey, fmt.Sprint(workers))
	for i, o := range j.options {
		flag, values := o.name, j.values[i:i+1]
		switch o.kind {
		case setting:
			flag, values = setKey, []string{o.name + "=" + values[0]}
		case pathFlag:
			values = []string{j.path(values[0])}
		case outputFlag:
			values = []string{withOwnSlashes(values[0])}
		case repeatingFlag:
			values = strings.Split(values[0], repeatMark)
		}
		for _, value := range values {
			if invalid, ok := errors.AsType[*pflag.InvalidValueError](form.Flags.Set(flag, value)); ok {
				return nil, fault.AtLine(o.line, question.ExplainValue(invalid))
			}
		}
	}
	task, err := form.Prepare()
	if err != nil {
		return nil, fault.AtLine(j.blame(err), fmt.Errorf("%w (in the job %v)", err, j))
	}
	return task, nil
}

// blame returns the line of the first option that an error names, by its key or
// else by its value, or the line of the table.
func (j job) blame(err error) int {
	message := strings.ToLower(err.Error())
	for _, word := range strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(` :,"()`, r) }) {
		if o := j.find(strings.TrimLeft(word, "-")); o != nil {
			return o.line
		}
	}
	for i, o := range j.options {
		if o.kind == pathFlag && strings.Contains(err.Error(), j.path(j.values[i])) {
			return o.line
		}
		for word := range strings.SplitSeq(j.values[i], ",") {
			if strings.Contains(message, fault.Quote(word)) {
				return o.line
			}
		}
	}
	return j.line
}

// identify returns a hash of the question and of the contents of its inputs, so
// that a changed map is a new job.
func (j job) identify(task *question.Prepared) (uint64, error) {
	text := fmt.Appendf(nil, "%q", j.question.Name)
	for _, cell := range j.cells() {
		text = fmt.Appendf(text, " %q=%q", cell.Name, cell.Value)
	}
	for _, path := range j.inputs(task) {
		digest, err := j.file.inputs.of(results.ParseMapFile(path).Path)
		if err != nil {
			return 0, err
		}
		text = append(text, digest...)
	}
	sum := sha256.Sum256(text)
	return binary.BigEndian.Uint64(sum[:]), nil
}

// inputs includes the .ent beside a map, which changes it.
func (j job) inputs(task *question.Prepared) []string {
	paths := slices.Clone(task.Inputs)
	for i, o := range j.options {
		if o.kind == pathFlag && !slices.Contains(paths, j.path(j.values[i])) {
			paths = append(paths, j.path(j.values[i]))
		}
	}
	for _, path := range paths {
		lists := filekind.EntityLists(path)
		if i := slices.IndexFunc(lists, isFile); i >= 0 && !slices.Contains(paths, lists[i]) {
			paths = append(paths, lists[i])
		}
	}
	return paths
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// fileName spells out as much of the question as fits, in characters that
// every file system takes.
func (j job) fileName(id uint64) string {
	const longest = 80
	name := j.question.Name
	for _, cell := range j.cells() {
		name += "_" + cell.Name + "-" + cell.Value[strings.LastIndexAny(cell.Value, `/\`)+1:]
	}
	name = strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.", r)) {
			return unicode.ToLower(r)
		}
		return '+'
	}, name)
	return fmt.Sprintf("%s_%016x.json", name[:min(len(name), longest)], id)
}

// resultName matches what fileName returns.
var resultName = regexp.MustCompile(`(?i)_[0-9a-f]{16}\.json$`)

// digests remembers the hash of each input file for as long as it is unchanged.
type digests struct {
	lock  sync.Mutex
	files map[string]digest
}

type digest struct {
	size    int64
	changed time.Time
	sum     []byte
}

func (d *digests) of(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	d.lock.Lock()
	defer d.lock.Unlock()
	if known, ok := d.files[path]; ok && known.size == info.Size() && known.changed.Equal(info.ModTime()) {
		return known.sum, nil
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil, err
	}
	if d.files == nil {
		d.files = map[string]digest{}
	}
	d.files[path] = digest{info.Size(), info.ModTime(), hash.Sum(nil)}
	return d.files[path].sum, nil
}
