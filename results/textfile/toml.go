package textfile

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/hopsolve/hopsolve/physics/fault"
)

// TOML reads a TOML file as people type it.
type TOML struct {
	// Kind names the file in a message, as in "a course".
	Kind string
	// Keys may begin the file. Free text above the first key or table is a title.
	Keys []string
}

// mostOpenBrackets bounds the parser's recursion.
const mostOpenBrackets = 1000

// Parse returns the file's top table. The library's decoder would lose the order and the
// line of each key, so the tree is made from its parser.
func (t TOML) Parse(text string) (*Node, error) {
	// Text pasted from a chat or a forum has typographic marks and a code fence.
	data := []byte(t.withoutTitle(strings.NewReplacer("“", `"`, "”", `"`, "−", "-", "```", "#").Replace(text)))
	tree := treeBuilder{root: &Node{Line: 1, Kind: Table}}
	tree.current = tree.root
	depth := 0
	for offset, c := range data {
		switch c {
		case '\n':
			tree.lineEnds = append(tree.lineEnds, offset)
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > mostOpenBrackets {
			return nil, fault.AtLine(len(tree.lineEnds)+1, fault.BadInput("too many open brackets"))
		}
	}
	var parser unstable.Parser
	for parser.Reset(data); parser.NextExpression(); {
		if err := tree.add(parser.Expression()); err != nil {
			return nil, err
		}
	}
	if parser.Error() == nil {
		return tree.root, nil
	}
	// The decoder knows where a syntax error is.
	if located, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal(data, new(struct{}))); ok {
		line, _ := located.Position()
		return nil, fault.AtLine(line, fault.BadInput("%s (%s is TOML, with text in quotes and lists in [ ])", strings.TrimPrefix(located.Error(), "toml: "), t.Kind))
	}
	return nil, fault.BadInput("%w", parser.Error())
}

// syntaxPattern matches a line that is, or may be a slip for, a key or a table's
// heading. An underline of equals signs is neither, and nor is "[WIP] my jobs".
var syntaxPattern = regexp.MustCompile(`\w.*=|^\[\[|^\[[^\]]*(\]\s*(#.*)?)?$|^\w+\s*\[[-\d]`)

// withoutTitle blanks the free text above the first key or table.
func (t TOML) withoutTitle(text string) string {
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
