package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"strings"

	"github.com/hopsolve/hopsolve/results/textfile"
)

// Job is what a batch adds to a result file, so that it can be listed without
// decoding its plan.
type Job struct {
	// File is the name of the result file, without its folder.
	File    string `json:"file"`
	Command string `json:"command"`
	// Options are those that the job file gave, and Figures the answer's.
	Options Cells `json:"options"`
	Figures Cells `json:"figures"`
}

// Cell is a named value, as text.
type Cell struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Cells are named values in order.
type Cells []Cell

// Get returns the value of that name, or "".
func (c Cells) Get(name string) string {
	for _, cell := range c {
		if cell.Name == name {
			return cell.Value
		}
	}
	return ""
}

// String lists the cells as name=value.
func (c Cells) String() string {
	words := make([]string, len(c))
	for i, cell := range c {
		words[i] = cell.Name + "=" + cell.Value
	}
	return strings.Join(words, " ")
}

// A job's file is its answer's JSON, with two more keys on lines of their own
// at the top. The checksum covers all that follows it.
const (
	checksumLine = "{\n  \"crc32\": \"%08x\",\n"
	jobKey       = `  "job": `
	versionKey   = `  "format_version": `
)

// SaveJob writes an answer into a batch's folder under the name file, and
// returns the job that ReadJob will find there.
func SaveJob(folder, file string, options Cells, answer Answer) (*Job, error) {
	var body bytes.Buffer
	if err := WriteJSON(&body, answer); err != nil {
		return nil, err
	}
	job := &Job{file, answer.Head().Command, options, figuresOf(answer)}
	line, err := json.Marshal(job)
	if err != nil {
		return nil, err
	}
	data := bytes.Join([][]byte{[]byte(jobKey), line, []byte(","), body.Bytes()[1:]}, nil)
	job.nameColumns()
	return job, textfile.Write(filepath.Join(folder, file), func(w io.Writer) error {
		fmt.Fprintf(w, checksumLine, crc32.ChecksumIEEE(data))
		_, err := w.Write(data)
		return err
	})
}

var errDamaged = errors.New("it is damaged, or no batch wrote it")

// ReadJob reads the job of a batch's result file. It fails if any byte of the
// file has changed, and with ErrNewerFormat if its version is not known.
func ReadJob(path string) (*Job, error) {
	data, err := textfile.ReadBytes(path, maxResultBytes)
	if err != nil {
		return nil, err
	}
	// Version control on Windows may have changed the line ends.
	if bytes.HasPrefix(data, []byte("{\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	if job := parseJob(data); job != nil && job.File == filepath.Base(path) {
		job.nameColumns()
		return job, nil
	}
	var kind resultKind
	if _ = json.Unmarshal(data, &kind); kind.FormatVersion > resultVersion {
		return nil, fmt.Errorf("%s: %w", path, kind.checkVersion())
	}
	return nil, fmt.Errorf("%s: %w", path, errDamaged)
}

func parseJob(data []byte) *Job {
	start := bytes.Index(data, []byte(jobKey))
	if start < 0 || string(data[:start]) != fmt.Sprintf(checksumLine, crc32.ChecksumIEEE(data[start:])) {
		return nil
	}
	line, rest, _ := bytes.Cut(data[start+len(jobKey):], []byte(",\n"))
	version, _, _ := bytes.Cut(bytes.TrimPrefix(rest, []byte(versionKey)), []byte(","))
	var job Job
	var kind resultKind
	if json.Unmarshal(line, &job) != nil || json.Unmarshal(version, &kind.FormatVersion) != nil || kind.checkVersion() != nil {
		return nil
	}
	return &job
}
