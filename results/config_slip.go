package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/internal/console"
)

const noEquals = "a space, not =, goes between a name and its value"

// describeSlip words the warning for a command that was likely meant to set a
// movement variable. For any other it returns "".
func describeSlip(c console.Command) string {
	name, _, hasEquals := strings.Cut(c.Name, "=")
	if _, known := gameOfVariable(name); known && hasEquals {
		return fmt.Sprintf("the game skips %s: %s", fault.Quote(c.Name), noEquals)
	}
	if name == "sv" && len(c.Args) > 0 {
		name += " " + strings.ToLower(c.Args[0])
	}
	meant, fewest := "", 0
	for _, v := range consoleVariables() {
		if slices.Contains(ownSettings, v.name) || !isSlip(name, v.name) {
			continue
		}
		if edits := levenshtein.ComputeDistance(name, v.name); meant == "" || edits < fewest {
			meant, fewest = v.name, edits
		}
	}
	if meant == "" {
		return ""
	}
	return fmt.Sprintf("unknown setting %s is skipped: did you mean %q?", fault.Quote(name), meant)
}

// slipPrefixes are the engines' own prefixes, and slips for "sv". Any other is a
// plugin's, as in kz_gravity, so its variable is no misspelling of the game's.
var slipPrefixes = []string{"", "sv", "mp", "g", "s", "v", "vs", "cv", "sc", "sb", "svv", "ssv"}

// lettersPerEdit is the length of name that excuses one wrong letter. A server has
// hundreds of other variables, so only the nearest misses count.
const lettersPerEdit = 5

func isSlip(name, known string) bool {
	if len(name) > 2*len(known) {
		return false
	}
	prefix, stem := splitPrefix(name)
	knownPrefix, knownStem := splitPrefix(known)
	if prefix != knownPrefix && slices.Contains(slipPrefixes, knownPrefix) && slices.Contains(slipPrefixes, prefix) && stem == knownStem {
		// A bare "speed" is a command of the client.
		return prefix != "" || len(stem) > lettersPerEdit
	}
	if prefix != knownPrefix && prefix != "" && knownPrefix != "" {
		return false
	}
	cutShort := strings.HasPrefix(known, name) && 3*len(name) >= 2*len(known)
	return cutShort || sameLetters(name, known) || levenshtein.ComputeDistance(name, known) <= max(len(known)/lettersPerEdit, 1)
}

// splitPrefix parts sv_gravity into sv and gravity. A prefix may be missing.
func splitPrefix(name string) (prefix, stem string) {
	if prefix, stem, ok := strings.Cut(name, "_"); ok {
		return prefix, stem
	}
	return "", name
}

// sameLetters catches swapped letters, which count as two edits.
func sameLetters(a, b string) bool {
	return len(a) == len(b) && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
