// Package filekind tells what a file is from how it begins, so that one given
// to the wrong command can be called by its name.
package filekind

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// Kind is a sort of file. The zero Kind is a file that is not recognised.
type Kind struct {
	// name is a noun with its article, and advice says what to do with such a file.
	name, advice string
}

// The kinds that some command reads.
var (
	Tape       = Kind{"a tape", `"optimize replay" and "optimize review" read it`}
	Script     = Kind{"an HLTAS script", `"optimize replay" and "optimize improve" read it`}
	Course     = Kind{"a course", `"optimize route" reads it`}
	Jobs       = Kind{"a job file", `"optimize batch" runs it`}
	Result     = Kind{"a saved result", `"optimize show" opens it, and with --tape writes out its plan`}
	Hands      = Kind{"a player's hands", "give it with --hands"}
	Config     = Kind{"a server config", "give it with --cfg"}
	GoldSrcMap = Kind{"a GoldSrc map", `"optimize route" and "optimize map" read it`}
	Quake3Map  = Kind{"a Quake 3 map", `"optimize route", "optimize map" and "optimize overbounce" read it`}
	// A Quake3Archive is any zip file, so Of knows it only by its name.
	Quake3Archive = Kind{"a Quake 3 archive", Quake3Map.advice}
	Demo          = Kind{"a GoldSrc demo", `"optimize review" reads it`}
	// A BotRecord has no mark, so Of knows it only by its name.
	BotRecord  = Kind{"a replay bot's file", `"optimize review" and "optimize compare" read it`}
	TextRecord = Kind{"a player's record for kz_wrbot", BotRecord.advice}
)

// The kinds that are only written.
var (
	Page    = Kind{name: "a web page"}
	Picture = Kind{name: "a picture"}
)

// Named returns a kind that no file has, for a message that sums up what is wanted.
func Named(name string) Kind { return Kind{name: name} }

// Runs lists the kinds that hold a run.
func Runs() []Kind { return []Kind{Tape, Demo, Script, BotRecord, TextRecord} }

// MarshalText returns its name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.name), nil }

// headBytes is how much of a file is looked at. It reaches past a long title.
const headBytes = 64 << 10

// Of returns the kind of a regular file. A pipe is left unread, and has none.
func Of(path string) Kind {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return Kind{}
	}
	file, err := textfile.Open(path)
	if err != nil {
		return Kind{}
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, headBytes))
	switch kind, extension := OfData(head), strings.ToLower(filepath.Ext(path)); {
	case kind == Kind{} && strings.HasPrefix(extension, ".dm_"):
		// These have no mark of their own, only a name such as run.dm_68.
		return quake3Demo
	case (kind == Kind{} || kind == archive) && extension == ".pk3":
		return Quake3Archive
	case kind == Kind{} && extension == ".nav" && len(head) > 0:
		return BotRecord
	case (kind == Kind{} || kind == entityList) && extension == ".map":
		return mapSource
	default:
		return kind
	}
}

// Check refuses a file of this kind, unless it is wanted or not recognised.
func (k Kind) Check(path string, wanted ...Kind) error {
	if k == (Kind{}) || slices.Contains(wanted, k) {
		return nil
	}
	names := make([]string, len(wanted))
	for i, kind := range wanted {
		names[i] = kind.name
	}
	if k.advice == "" {
		return fault.BadInput("%s is %s, not %s", path, k.name, strings.Join(names, " or "))
	}
	return fault.BadInput("%s is %s, not %s: %s", path, k.name, strings.Join(names, " or "), k.advice)
}

// Explain replaces a reader's error if the file is of a kind that it does not
// read. Nil stays nil, so a wrong guess never refuses a file that can be read.
func Explain(path string, err error, wanted ...Kind) error {
	if err == nil {
		return nil
	}
	return fault.First(Of(path).Check(path, wanted...), err)
}

// ExplainRun is Explain for a reader of all the Runs.
func ExplainRun(path string, err error) error {
	if err == nil || slices.Contains(Runs(), Of(path)) {
		return err
	}
	return Explain(path, err, Named("a tape, a demo, a script or a replay bot's file"))
}
