package filekind

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/hopsolve/hopsolve/results/textfile"
)

// The kinds that no command reads.
var (
	mapSource   = Kind{"a map editor's source", "compile it, and give the .bsp"}
	entityList  = Kind{"a map's list of entities", "give the .bsp"}
	batchTable  = Kind{"the table of a batch", `"optimize show" opens its folder`}
	archive     = Kind{"an archive", "unzip it, and give a file from it"}
	quake3Demo  = Kind{"a Quake 3 demo", demoAdvice}
	sourceDemo  = Kind{"a demo of a Source game, such as CS:S or CS:GO", demoAdvice}
	source2Demo = Kind{"a demo of a Source 2 game, such as CS2", demoAdvice}
)

const demoAdvice = "only CS 1.6 demos can be reviewed"

// magics are the first bytes of binary files.
var magics = []struct {
	prefix string
	kind   Kind
}{
	{"\x1e\x00\x00\x00", GoldSrcMap},
	{"IBSP\x2e\x00\x00\x00", Quake3Map},
	{"IBSP\x2f\x00\x00\x00", Kind{name: "a Quake Live or Wolfenstein map (IBSP version 47)"}},
	{"IBSP\x26\x00\x00\x00", Kind{name: "a Quake 2 map (IBSP version 38)"}},
	{"\x1d\x00\x00\x00", Kind{name: "a Quake map (BSP version 29)"}},
	{"VBSP", Kind{name: "a Source map (VBSP)"}},
	{"HLDEMO\x00", Demo},
	{"HL2DEMO", sourceDemo},
	{"PBDEMS2", source2Demo},
	{"\xcd\xcc\x0c\x40RMF", mapSource},
	{"JHMF", mapSource},
	{"WAD3", Kind{name: "a file of textures (WAD)"}},
	{"\xce\xfa\xed\xfe", Kind{name: "a bot's navigation mesh"}},
	{"PK\x03\x04", archive},
	{"Rar!\x1a", archive},
	{"7z\xbc\xaf", archive},
	{"\x1f\x8b", archive},
	{"BZh9", archive},
	{"\x89PNG", Picture},
	{"\xff\xd8\xff", Picture},
}

type textMark struct {
	pattern *regexp.Regexp
	kind    Kind
}

// textMarks are in order of certainty: a page or a result may hold a tape, and a
// script holds console commands. They are compiled only when a file is asked about.
var textMarks = sync.OnceValue(func() []textMark {
	mark := func(kind Kind, pattern string) textMark { return textMark{regexp.MustCompile(`(?im)` + pattern), kind} }
	return []textMark{
		mark(Page, `\A\s*<(!doctype html|html)`),
		mark(Picture, `\A\s*(<\?xml[^>]*>\s*)?(<!--[^>]*-->\s*)*<svg`),
		mark(Result, `\A\s*\{(?s:.*)"format_version"\s*:`),
		mark(Kind{name: "a JSON file of another kind"}, `\A[\s\[]*\{\s*"[^"]*"\s*:`),
		mark(mapSource, `^[ \t]*(\([-+\d. \te]+\)[ \t]*){3}|^[ \t]*(brushDef|patchDef2)\s|\A\s*versioninfo\s*\{|^[ \t]*"mapversion"[ \t]|\A\s*// (game:|entity 0)`),
		mark(entityList, `^[ \t{]*"classname"[ \t]+"`),
		mark(Script, `\A\s*version \d+[ \t]*$(?s:.*)^frames[ \t]*$`),
		mark(batchTable, `\A"?command"?[,;\t].*result_file`),
		mark(Jobs, `^[ \t]*(\[\[?[ \t]*jobs?[ \t]*\]|job[ \t]*=[ \t]*\[|command[ \t]*=[ \t]*["'\[])`),
		mark(Course, `^[ \t]*(\[\[?[ \t]*(blocks?|goal|via)[ \t]*\]|(block|start)[ \t]*=[ \t]*\[|block\.\w+[ \t]*=)`),
		mark(Hands, `\A(\n|[^\[\n].*\n)*[ \t]*((hop.)?prestrafe|strafes|max.turn(.change)?|efficiency|aim.error|(overlap|shortest.press|timing.error).ms|odds)[ \t]*=`),
		mark(TextRecord, `^[ \t]*(\d+[ \t]*\|[ \t]*)?ASD[ \t]*\|`),
		mark(Tape, `^[ \t"]*#[ \t,;"]*(game[ \t,;"]*=[ \t,;"]*(cs16|q3)|hopsolve tape)|^[ \t"]*msec[ \t",;|]+pitch`),
		mark(Config, `^[ \t]*((set[asu]?|amx_cvar|exec|hostname|alias|bind|edgefriction)|(sv|mp|g|cl|df|pmove|amx)_\w+)[ \t]+[^=\s]`),
	}
})

// OfData returns the kind of a file that begins with these bytes.
func OfData(data []byte) Kind {
	for _, magic := range magics {
		if bytes.HasPrefix(data, []byte(magic.prefix)) {
			return magic.kind
		}
	}
	text, err := textfile.Decode(data[:min(len(data), headBytes)])
	if err != nil {
		return Kind{}
	}
	for _, mark := range textMarks() {
		if mark.pattern.MatchString(text) {
			return mark.kind
		}
	}
	return Kind{}
}
