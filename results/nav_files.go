package results

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

const (
	// navPlayer is the player in the names of our files.
	navPlayer = "hopsolve"
	// maxNavBytes has room for a run of a day.
	maxNavBytes = 256 * textfile.MiB
)

// recordName matches MAP_PLAYER_MMSS.cc.nav, and has MAP_PLAYER as its group.
var recordName = regexp.MustCompile(`(?i)^(.+_.+)_\d{4,}\.\d\d\.nav$`)

func navMapName(p *plan.Plan) string {
	return strings.ToLower(MapName(p.Map.Path))
}

// NavFolder returns where the bot looks for runs on a plan's map, under AMX Mod X's data folder.
func NavFolder(p *plan.Plan) string { return filepath.Join("pubbot", navMapName(p)) }

// NavName returns the name of a run's file. The bot shows the time in it as the map's
// record, so only a whole timed run has one.
func NavName(run *plan.Trace) (name string, isRecord bool) {
	const longest = 100*60*100 - 1
	name = navMapName(run.Plan) + "_" + navPlayer
	timed, ok := run.TimedRun()
	if !ok {
		return name + "_part.nav", false
	}
	hundredths := min(run.Msec(timed)/10, longest)
	return fmt.Sprintf("%s_%02d%02d.%02d.nav", name, hundredths/6000, hundredths/100%60, hundredths%100), true
}

// ListNavs returns the bot's files for a plan's map under a data folder: those that have
// our name, and the others.
func ListNavs(data string, p *plan.Plan) (ours, others []string) {
	folder := filepath.Join(data, NavFolder(p))
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path, parts := filepath.Join(folder, entry.Name()), recordName.FindStringSubmatch(entry.Name())
		switch {
		case entry.IsDir() || !hasExtension(path, ".nav"):
		case parts != nil && strings.EqualFold(parts[1], navMapName(p)+"_"+navPlayer):
			ours = append(ours, path)
		default:
			others = append(others, path)
		}
	}
	return ours, others
}

// CheckNavReplaces refuses a path that holds a player's record: one that is named for
// another player, or has a view that WriteNav never writes.
func CheckNavReplaces(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, err := textfile.ReadBytes(path, maxNavBytes)
	if err != nil {
		return err
	}
	parts := recordName.FindStringSubmatch(filepath.Base(textfile.Resolve(path)))
	if parts != nil && !strings.HasSuffix(strings.ToLower(parts[1]), "_"+navPlayer) || !couldBeOurNav(data) {
		return fault.BadInput("will not replace %s, which seems to be a player's record: give another name", path)
	}
	return nil
}

// couldBeOurNav also holds for text, which is no record of this bot's.
func couldBeOurNav(data []byte) bool {
	if _, err := textfile.Decode(data); err == nil {
		return true
	}
	size := binary.Size(navRecord{})
	records := make([]navRecord, len(data)/size)
	if len(data)%size != 0 || binary.Read(bytes.NewReader(data), binary.LittleEndian, records) != nil {
		return false
	}
	isExact := func(degrees float32) bool {
		return float32(physics.AngleFromDegrees(float64(degrees)).Signed()) == degrees
	}
	return !slices.ContainsFunc(records, func(r navRecord) bool { return r.Roll != 0 || !isExact(r.Pitch) || !isExact(r.Yaw) })
}
