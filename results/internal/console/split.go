package console

import (
	"regexp"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Comment says how a command stands to a // before it on its line.
type Comment int

// GoldSrc cuts a line at each semicolon before it looks for a comment, so a comment ends there.
const (
	// NoComment is the usual case.
	NoComment Comment = iota
	// PastComment follows a comment's semicolon, and is run.
	PastComment
	// InCommentLine does so where a command begins with //. ReHLDS skips the rest of
	// such a line, as is done here, and Valve's engine runs it.
	InCommentLine
)

// Explain words the warning about a command that seems to be part of a comment.
func (c Comment) Explain(command string) string {
	if c == InCommentLine {
		return fault.Quote(command) + " follows a ; in a comment line: it is skipped, as ReHLDS does, but Valve's engine runs it"
	}
	return fault.Quote(command) + " is run, because a ; ends the comment before it"
}

// statement is the words of one command.
type statement struct {
	words   []string
	comment Comment
}

// splitLine splits a line as a game's console does: quotes group a word,
// semicolons part commands, and // begins a comment.
func splitLine(line string, game plan.Game) (statements []statement) {
	comment := NoComment
	for _, text := range splitCommands(line) {
		words, commented := splitWords(text)
		if len(words) > 0 {
			statements = append(statements, statement{words, comment})
		}
		switch {
		case commented && game == plan.Q3:
			return statements
		case strings.HasPrefix(text, "//"):
			comment = InCommentLine
		case commented:
			comment = max(comment, PastComment)
		}
	}
	return statements
}

// splitCommands cuts at each semicolon outside quotes.
func splitCommands(line string) (commands []string) {
	start, quoted := 0, false
	for i, c := range line {
		if c == '"' {
			quoted = !quoted
		}
		if c == ';' && !quoted {
			commands, start = append(commands, line[start:i]), i+1
		}
	}
	return append(commands, line[start:])
}

func splitWords(command string) (words []string, commented bool) {
	for i, part := range strings.Split(command, `"`) {
		if i%2 == 1 {
			words = append(words, strings.TrimSpace(part))
			continue
		}
		part, _, commented = strings.Cut(part, "//")
		words = append(words, strings.Fields(part)...)
		if commented {
			break
		}
	}
	return words, commented
}

// quoteOrComment matches quotes and line comments too, since a /* in them opens nothing.
var quoteOrComment = regexp.MustCompile(`"[^"\n]*"?|//.*|/\*(?s:.*?)(\*/|\z)`)

// withoutBlockComments blanks Quake 3's /* */ comments, and keeps the lines' numbers.
func withoutBlockComments(text string) string {
	return quoteOrComment.ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasPrefix(match, "/*") {
			return " " + strings.Repeat("\n", strings.Count(match, "\n"))
		}
		return match
	})
}

// Commands returns the words of each command that Valve's GoldSrc engine runs of a line.
func Commands(line string) (commands [][]string) {
	for _, s := range splitLine(line, plan.CS16) {
		commands = append(commands, s.words)
	}
	return commands
}
