package world

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/physics"
)

const maxEntities = 1 << 15

// entity holds the keys of one block of the entity text that matter here.
type entity struct {
	class, model, name, target, master string
	origin, angles                     physics.Vec3
	flags                              int
	skin                               Contents
	lip, distance, damage              float32
}

func (e *entity) set(key, value string) {
	switch v := looseVec(value); key {
	case "classname":
		e.class = value
	case "model":
		e.model = value
	case "targetname":
		e.name = value
	case "target":
		e.target = value
	case "master":
		e.master = value
	case "origin":
		e.origin = v
	case "angles":
		e.angles = v
	case "angle":
		e.angles = physics.Vec3{Y: v.X}
	case "spawnflags":
		e.flags = int(v.X)
	case "skin":
		e.skin = Contents(v.X)
	case "lip":
		e.lip = v.X
	case "distance":
		e.distance = v.X
	case "dmg":
		e.damage = v.X
	}
}

// looseVec reads up to three numbers. As in the game, what is no number is 0.
func looseVec(text string) physics.Vec3 {
	var xyz [3]float32
	count := 0
	for field := range strings.FieldsSeq(text) {
		if value, err := strconv.ParseFloat(field, 64); err == nil && value == value {
			xyz[count] = float32(min(max(value, -16*maxCoordinate), 16*maxCoordinate))
		}
		if count++; count == len(xyz) {
			break
		}
	}
	return physics.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}
}

// entityText yields the tokens of the entity lump.
type entityText struct{ rest []byte }

type tokenKind int

const (
	endOfText tokenKind = iota
	openBrace
	closeBrace
	word
	unclosedQuote
)

func (t *entityText) next() (tokenKind, string) {
	for len(t.rest) > 0 {
		switch c := t.rest[0]; {
		case c <= ' ':
			t.rest = t.rest[1:]
		case bytes.HasPrefix(t.rest, []byte("//")):
			_, t.rest, _ = bytes.Cut(t.rest, []byte("\n"))
		case c == '{':
			t.rest = t.rest[1:]
			return openBrace, ""
		case c == '}':
			t.rest = t.rest[1:]
			return closeBrace, ""
		case c == '"':
			text, rest, closed := bytes.Cut(t.rest[1:], []byte(`"`))
			if t.rest = rest; !closed {
				return unclosedQuote, ""
			}
			return word, strings.ToValidUTF8(string(text), "?")
		default:
			end := 1
			for end < len(t.rest) && t.rest[end] > ' ' && t.rest[end] != '{' && t.rest[end] != '}' {
				end++
			}
			text := t.rest[:end]
			t.rest = t.rest[end:]
			return word, strings.ToValidUTF8(string(text), "?")
		}
	}
	return endOfText, ""
}

func parseEntities(data []byte) ([]entity, error) {
	data, _, _ = bytes.Cut(data, []byte{0})
	text := entityText{data}
	broken := func(what string) error {
		return corrupt("line %d of its entities: %s", 1+bytes.Count(data[:len(data)-len(text.rest)], []byte("\n")), what)
	}
	var entities []entity
	for kind, _ := text.next(); kind != endOfText; kind, _ = text.next() {
		if kind != openBrace {
			return nil, broken("an entity does not begin with {")
		}
		if len(entities) == maxEntities {
			return nil, fault.BadInput("the map has more entities than the limit of %d", maxEntities)
		}
		var e entity
		for kind, key := text.next(); kind != closeBrace; kind, key = text.next() {
			if kind != word {
				return nil, broken("an entity does not end with }")
			}
			kind, value := text.next()
			if kind != word {
				return nil, broken("the key " + fault.Quote(key) + " has no value")
			}
			e.set(strings.TrimSpace(key), value)
		}
		entities = append(entities, e)
	}
	return entities, nil
}
