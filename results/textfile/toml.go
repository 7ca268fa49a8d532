package textfile

import (
	"errors"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// TOML walks a TOML file as people type it, and knows the line of every key.
type TOML struct {
	// Kind names the file in a message, as in "a course".
	Kind string
	// Keys may begin the file. Free text above the first key or table is a title.
	Keys []string

	// lineEnds holds the offset of each line's end.
	lineEnds []int
}

// mostOpenBrackets bounds the parser's recursion.
const mostOpenBrackets = 1000

// Walk visits each key with its value, and each table's heading, in order. A
// node holds only during its visit.
func (t *TOML) Walk(text string, visit func(*unstable.Node) error) error {
	// Text pasted from a chat or a forum has typographic marks and a code fence.
	data := []byte(t.withoutTitle(strings.NewReplacer("“", `"`, "”", `"`, "−", "-", "```", "#").Replace(text)))
	depth := 0
	for offset, c := range data {
		switch c {
		case '\n':
			t.lineEnds = append(t.lineEnds, offset)
		case '[', '{':
			if depth++; depth > mostOpenBrackets {
				return fault.AtLine(len(t.lineEnds)+1, fault.BadInput("too many open brackets"))
			}
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	var parser unstable.Parser
	for parser.Reset(data); parser.NextExpression(); {
		if err := visit(parser.Expression()); err != nil {
			return err
		}
	}
	if parser.Error() == nil {
		return nil
	}
	// The decoder knows where a syntax error is.
	if located, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal(data, new(struct{}))); ok {
		line, _ := located.Position()
		return fault.AtLine(line, fault.BadInput("%s (%s is TOML, with text in quotes and lists in [ ])", strings.TrimPrefix(located.Error(), "toml: "), t.Kind))
	}
	return fault.BadInput("%w", parser.Error())
}

// syntaxPattern matches a line that is, or may be a slip for, a key or a table's
// heading. An underline of equals signs is neither, and nor is "[WIP] my jobs".
var syntaxPattern = regexp.MustCompile(`\w.*=|^\[\[|^\[[^\]]*(\]\s*(#.*)?)?$|^\w+\s*\[[-\d]`)

// withoutTitle blanks the free text above the first key or table.
func (t *TOML) withoutTitle(text string) string {
	blank := 0
	for line := range strings.Lines(text) {
		bare := strings.TrimSpace(line)
		word, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(bare, ":", " ")), " ")
		if !strings.HasPrefix(bare, "#") && (syntaxPattern.MatchString(bare) || slices.Contains(t.Keys, word)) {
			break
		}
		blank += len(line)
	}
	return strings.Repeat("\n", strings.Count(text[:blank], "\n")) + text[blank:]
}

// Key returns the key of a pair or heading, in lower case with dots between its parts.
func (t *TOML) Key(node *unstable.Node) (name string, line int) {
	var parts []string
	for keys := node.Key(); keys.Next(); {
		parts = append(parts, strings.ToLower(strings.TrimSpace(string(keys.Node().Data))))
		line = 1 + sort.SearchInts(t.lineEnds, int(keys.Node().Raw.Offset))
	}
	return strings.Join(parts, "."), line
}
