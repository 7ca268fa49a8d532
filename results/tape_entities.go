package results

import (
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// entKey holds the text of the .ent file that a plan was made with, so that its tape needs no
// such file. It is in base64, since spreadsheets do not keep quotes as they are.
const entKey = "ent"

// entLineBytes is how much of the text a line holds.
const entLineBytes = 768

func writeEntities(w io.Writer, m *plan.Map) {
	if m == nil {
		return
	}
	for line := range slices.Chunk([]byte(m.Entities), entLineBytes) {
		fmt.Fprintf(w, "# %s = %s\n", entKey, base64.StdEncoding.EncodeToString(line))
	}
}

// entities returns the text that the header holds, or "".
func (h *tapeHeader) entities(game plan.Game) (string, error) {
	var text strings.Builder
	_, hasMap := h.find(mapKey)
	for _, e := range h.entries {
		if e.key != entKey {
			continue
		}
		line, err := base64.StdEncoding.DecodeString(e.value)
		switch {
		case game != plan.CS16 || !hasMap:
			return "", fault.AtLine(e.line, fault.BadInput("%s is for a cs16 tape with a map", entKey))
		case err != nil:
			return "", fault.AtLine(e.line, fault.BadInput("%s needs the text of a .ent file in base64: %w", entKey, err))
		}
		text.Write(line)
	}
	return text.String(), nil
}
