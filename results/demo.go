package results

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// The layout of a GoldSrc demo.
const (
	demoMagic       = "HLDEMO\x00\x00"
	demoHeaderBytes = 544
	demoEntryBytes  = 92
	demoProtocol    = 5
	// These are far above what the engine writes.
	maxDemoParts   = 1024
	maxDemoMessage = 1 << 20
)

// The kinds of frame that are more than skipped.
const (
	playFrame = 1
	endFrame  = 5
)

// demoBodies gives each kind of frame's fixed size, and where in it the length
// of the rest is, or −1.
var demoBodies = [...]struct{ size, lengthAt int }{
	{playBodyBytes, 464}, {playBodyBytes, 464}, {0, -1}, {64, -1}, {32, -1}, {0, -1}, {84, -1}, {8, -1}, {24, 4}, {4, 0},
}

const playBodyBytes = 468

// demo is a first-person recording whose header has been checked. Its network
// messages, which hold the player's name and account, are never looked at.
type demo struct {
	mapName string
	parts   []demoPart
	// cutOff says that there is no directory, so one part runs to the file's end.
	cutOff bool
}

type demoPart struct{ start, length int64 }

func int32At(data []byte, at int) int64 { return int64(int32(binary.LittleEndian.Uint32(data[at:]))) }

// nameAt returns a string that ends at its first NUL, without anything unprintable.
func nameAt(data []byte) string {
	name, _, _ := bytes.Cut(data, []byte{0})
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, string(name))
}

func corrupt(format string, args ...any) error {
	return fault.BadInput("the demo is corrupt: "+format, args...)
}

func openDemo(file io.ReaderAt, size int64) (*demo, error) {
	header := make([]byte, demoHeaderBytes)
	n, _ := file.ReadAt(header, 0)
	if err := checkDemoHeader(header[:n]); err != nil {
		return nil, err
	}
	d := &demo{mapName: nameAt(header[16:276])}
	return d, d.readDirectory(file, int32At(header, 540), size)
}

func checkDemoHeader(header []byte) error {
	switch {
	case !bytes.HasPrefix(header, []byte(demoMagic)):
		return fault.BadInput("this is not a CS 1.6 demo: it does not begin with HLDEMO")
	case len(header) < demoHeaderBytes:
		return corrupt("it ends after %d bytes, within its header", len(header))
	case int32At(header, 8) != demoProtocol:
		return fault.BadInput("the demo has protocol %d, and CS 1.6 writes %d", int32At(header, 8), demoProtocol)
	}
	// Translations have folders such as cstrike_german.
	if folder := nameAt(header[276:536]); !strings.HasPrefix(strings.ToLower(folder), "cstrike") {
		return fault.BadInput("this is a demo of another game, %s: only CS 1.6 (cstrike) demos can be reviewed", fault.Quote(folder))
	}
	if network := int32At(header, 12); network < 46 || network > 48 {
		return fault.BadInput("the demo has network protocol %d, and CS 1.6 has 46 to 48", network)
	}
	return nil
}

func (d *demo) readDirectory(file io.ReaderAt, at, size int64) error {
	cutAt := func(end int64) error {
		d.cutOff, d.parts = true, []demoPart{{demoHeaderBytes, end - demoHeaderBytes}}
		return nil
	}
	if at == 0 {
		return cutAt(size)
	}
	if at < demoHeaderBytes {
		return corrupt("its directory is said to be at byte %d", at)
	}
	directory := make([]byte, 4+maxDemoParts*demoEntryBytes)
	n, _ := file.ReadAt(directory, at)
	if n < 4 {
		return cutAt(min(at, size))
	}
	count := int(int32At(directory, 0))
	if count < 1 || count > maxDemoParts {
		return corrupt("its directory at byte %d has %d entries", at, count)
	}
	if n < 4+count*demoEntryBytes {
		return cutAt(at)
	}
	// Parts may not overlap, so that no byte is read twice.
	end := int64(demoHeaderBytes)
	for i := range count {
		entry := directory[4+i*demoEntryBytes:]
		if loading := int32At(entry, 0) == 0; loading {
			continue
		}
		part := demoPart{int32At(entry, 84), int32At(entry, 88)}
		if part.start < end || part.length < 0 || part.start+part.length > size {
			return corrupt("entry %d of its directory points at %d bytes from byte %d", i+1, part.length, part.start)
		}
		d.parts, end = append(d.parts, part), part.start+part.length
	}
	return nil
}

// stream yields each of the player's frames, and returns notes on the file.
func (d *demo) stream(file io.ReaderAt, adjust AdjustSettings, yield func(plan.Frame) bool) ([]string, error) {
	player := newDemoPlayer(adjust)
	var notes []string
	if d.cutOff {
		notes = append(notes, "The demo has no directory, as after a crash. It was read as far as it goes.")
	}
	for _, part := range d.parts {
		frames := frameReader{in: bufio.NewReaderSize(io.NewSectionReader(file, part.start, part.length), 1<<16), at: part.start}
		for {
			at := frames.at
			kind, err := frames.next()
			if errors.Is(err, io.EOF) || err == nil && kind == endFrame && !d.cutOff || errors.Is(err, io.ErrUnexpectedEOF) && d.cutOff {
				break
			}
			var frame plan.Frame
			usable := false
			if err == nil && kind == playFrame {
				frame, usable, err = player.decode(int32At(frames.head[:], 5), frames.body[:])
			}
			if err != nil && d.cutOff && player.played > 0 {
				notes = append(notes, fmt.Sprintf("From byte %d on it cannot be read: %v.", at, err))
				break
			}
			if err != nil {
				return nil, corrupt("the frame at byte %d: %w", at, err)
			}
			if usable && !yield(frame) {
				return notes, nil
			}
		}
	}
	switch {
	case player.played > 0:
		return append(notes, player.notes()...), nil
	case player.count == 0 && d.cutOff:
		return nil, fault.BadInput("the demo was cut off before play began")
	case player.count == 0:
		return nil, fault.BadInput("the demo has no frames of play: only a first-person demo can be reviewed, not an HLTV one")
	default:
		return nil, fault.BadInput("this is an HLTV or spectator demo: it holds no player's commands, so only a first-person demo can be reviewed")
	}
}

// frameReader walks the frames of one part.
type frameReader struct {
	in *bufio.Reader
	// at is where the next frame begins in the file.
	at   int64
	head [9]byte
	body [playBodyBytes]byte
}

// next reads a frame's head and fixed body, and skips the rest. It returns
// io.EOF only between frames.
func (r *frameReader) next() (kind int, err error) {
	if _, err := io.ReadFull(r.in, r.head[:]); err != nil {
		return 0, err
	}
	if kind = int(r.head[0]); kind >= len(demoBodies) {
		return 0, fmt.Errorf("there is no frame of kind %d", kind)
	}
	layout, rest := demoBodies[kind], int64(0)
	_, err = io.ReadFull(r.in, r.body[:layout.size])
	if err == nil && layout.lengthAt >= 0 {
		if rest = int32At(r.body[:], layout.lengthAt); rest < 0 || rest > maxDemoMessage {
			return 0, fmt.Errorf("a message cannot be %d bytes long", rest)
		}
		_, err = r.in.Discard(int(rest))
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	r.at += int64(len(r.head)+layout.size) + rest
	return kind, err
}
