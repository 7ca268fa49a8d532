package chart

import (
	"regexp"
	"strings"
	"testing"
)

func TestTextKeepsItsWidthInAnyFont(t *testing.T) {
	c := Chart{Labels: []Label{{Text: "start button", Colour: Green}}, Legend: []Key{{Text: "<>"}}, Y: Axis{Label: "y"}}
	svg := c.Inline(900)
	if texts, pinned := strings.Count(svg, "<text "), strings.Count(svg, "font-family:Arial,"); texts != pinned {
		t.Errorf("%d of %d texts name a common font", pinned, texts)
	}
	for words, width := range map[string]string{"start button": "55.0", "&lt;&gt;": "14.0"} {
		if got := regexp.MustCompile(`textLength="([^"]*)"[^>]*>` + words).FindStringSubmatch(svg); got == nil || got[1] != width {
			t.Errorf("%s is written as %q, want the width %s", words, got, width)
		}
	}
}
