package entity

import (
	"bytes"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// maxEntities is the most that a map may have.
const maxEntities = 1 << 15

// entityText yields the tokens of the entity lump.
type entityText struct{ rest string }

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
		case strings.HasPrefix(t.rest, "//"):
			_, t.rest, _ = strings.Cut(t.rest, "\n")
		case c == '{':
			t.rest = t.rest[1:]
			return openBrace, ""
		case c == '}':
			t.rest = t.rest[1:]
			return closeBrace, ""
		case c == '"':
			text, rest, closed := strings.Cut(t.rest[1:], `"`)
			if t.rest = rest; !closed {
				return unclosedQuote, ""
			}
			return word, text
		default:
			end := 1
			for end < len(t.rest) && t.rest[end] > ' ' && t.rest[end] != '{' && t.rest[end] != '}' {
				end++
			}
			text := t.rest[:end]
			t.rest = t.rest[end:]
			return word, text
		}
	}
	return endOfText, ""
}

// Parse reads the entity lump of a map.
func Parse(data []byte) (List, error) {
	var all []Entity
	err := Scan(data, func(keys Keys) { all = append(all, New(keys)) })
	if err != nil {
		return List{}, err
	}
	return NewList(all), nil
}

// Scan hands over the keys of each entity of a lump, which hold only for the call.
func Scan(data []byte, visit func(Keys)) error {
	data, _, _ = bytes.Cut(data, []byte{0})
	whole := strings.ToValidUTF8(string(data), "?")
	text := entityText{whole}
	broken := func(what string) error {
		return fault.BadInput("the map is corrupt: line %d of its entities: %s", 1+strings.Count(whole[:len(whole)-len(text.rest)], "\n"), what)
	}
	count := 0
	var pairs Keys
	for kind, _ := text.next(); kind != endOfText; kind, _ = text.next() {
		if kind != openBrace {
			return broken("an entity does not begin with {")
		}
		if count++; count > maxEntities {
			return fault.BadInput("the map has more entities than the limit of %d", maxEntities)
		}
		pairs = pairs[:0]
		for kind, key := text.next(); kind != closeBrace; kind, key = text.next() {
			if kind != word {
				return broken("an entity does not end with }")
			}
			kind, value := text.next()
			if kind != word {
				return broken("the key " + fault.Quote(key) + " has no value")
			}
			pairs = append(pairs, Pair{strings.TrimSpace(key), value})
		}
		visit(pairs)
	}
	return nil
}
