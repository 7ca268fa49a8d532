package console

import (
	"regexp"
	"strings"
)

// splitLine splits a line as the games' consoles do: quotes group a word,
// semicolons part commands, and // begins a comment.
func splitLine(line string) [][]string {
	commands := [][]string{nil}
	for i, part := range strings.Split(line, `"`) {
		last := len(commands) - 1
		if i%2 == 1 {
			commands[last] = append(commands[last], strings.TrimSpace(part))
			continue
		}
		part, _, comment := strings.Cut(part, "//")
		for n, command := range strings.Split(part, ";") {
			if n > 0 {
				commands = append(commands, nil)
			}
			commands[len(commands)-1] = append(commands[len(commands)-1], strings.Fields(command)...)
		}
		if comment {
			break
		}
	}
	return commands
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
