package search

import (
	"encoding/json"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Ability is a skill, or what lies above them all. In JSON, NotFound is null.
type Ability string

// The abilities that are no skill.
const (
	// Flawless is the human profile, and Machine the tas profile.
	Flawless = Ability(objectives.Human)
	Machine  = Ability(objectives.TAS)
	// NotFound says that no search got through, which does not prove that nobody can.
	NotFound Ability = ""
)

// Abilities lists them from the lowest, with NotFound last.
func Abilities() (all []Ability) {
	for _, skill := range objectives.Skills() {
		all = append(all, Ability(skill))
	}
	return append(all, Flawless, Machine, NotFound)
}

// Rank returns its place among them.
func (a Ability) Rank() int { return slices.Index(Abilities(), a) }

func (a Ability) isSkill() bool { return a.Rank() < Flawless.Rank() }

// MarshalJSON writes NotFound as null.
func (a Ability) MarshalJSON() ([]byte, error) {
	if a == NotFound {
		return []byte("null"), nil
	}
	return json.Marshal(string(a))
}

// MapTier is how hard a map is, in the words of kreedz communities. It is empty if no way was found.
type MapTier string

// The tiers. Each but the first two goes by the lowest skill alone.
const (
	// Easy is a map of which a new player finishes each section in at least every other try. EasyAverage takes them more.
	Easy        MapTier = "easy"
	EasyAverage MapTier = "easy-average"
	Average     MapTier = "average"
	AverageHard MapTier = "average-hard"
	Hard        MapTier = "hard"
	Extreme     MapTier = "extreme"
	Death       MapTier = "death"
)

// MapTiers lists them from the easiest, with the empty one last.
func MapTiers() []MapTier {
	return []MapTier{Easy, EasyAverage, Average, AverageHard, Hard, Extreme, Death, ""}
}

// CheckResult is what a mapper wants to know of a map.
type CheckResult struct {
	Work
	// Trace is a machine's run of the easiest way, as far as the first section that was not done.
	Trace *plan.Trace `json:"-"`
	// OnlyFastest says that the search for the easiest way found none, so that the fastest stands in for it.
	OnlyFastest bool `json:"only_fastest,omitempty"`
	// Lowest is the highest ability of any section. It says nothing if the search was cut short.
	Lowest Ability `json:"lowest_skill"`
	Tier   MapTier `json:"tier,omitempty"`
	// Times has one for each skill that does all sections.
	Times     []SkillTime    `json:"times"`
	Sections  []CheckSection `json:"sections"`
	Shortcuts []Shortcut     `json:"shortcuts"`
	// Traps holds the largest. UntriedTraps counts the further ones that the survey suspects.
	Traps        []Trap        `json:"traps"`
	UntriedTraps int           `json:"untried_traps,omitempty"`
	Buttons      []ButtonFault `json:"buttons"`
	// Changes is nil unless there is another version to check against.
	Changes []MapChange `json:"changes,omitzero"`
}

// SkillTime is the sum of a skill's mean times for the sections, each from a standing start and without falls.
type SkillTime struct {
	Skill   Ability `json:"skill"`
	Seconds float64 `json:"seconds"`
}

// CheckSection is a part of the easiest way, between two places where a player can stand.
type CheckSection struct {
	// From and To are the player's origin.
	From physics.Vec3           `json:"from"`
	To   physics.Vec3           `json:"to"`
	Kind objectives.SectionKind `json:"kind,omitempty"`
	// Skill is the lowest that does it. Success is the share of its tries that get through the worst part between two stands, and Seconds its mean time.
	Skill   Ability `json:"skill"`
	Success float64 `json:"success"`
	Seconds float64 `json:"seconds"`
	// AtBest says that it takes the best long jump or count jump of that skill. Success is then 0.
	AtBest bool `json:"at_best,omitempty"`
	// Jump is the one that the next lower skill fails at, or else the hardest. Blocker is set instead if no way was found.
	Jump    *DecidingJump `json:"jump,omitempty"`
	Blocker *Blocker      `json:"blocker,omitempty"`
	// FirstFrame and EndFrame are where it lies on the result's Trace, if it does.
	FirstFrame int `json:"first_frame,omitempty"`
	EndFrame   int `json:"end_frame,omitempty"`
}

// DecidingJump is measured as a mapper would: Gap from edge to edge where they come nearest, and Height from floor to floor.
type DecidingJump struct {
	From      physics.Vec3 `json:"from"`
	To        physics.Vec3 `json:"to"`
	Gap       float64      `json:"gap"`
	Height    float64      `json:"height"`
	Technique string       `json:"technique"`
}

// Shortcut is a way that leaves the easiest one at From, and rejoins it at To.
type Shortcut struct {
	From physics.Vec3 `json:"from"`
	To   physics.Vec3 `json:"to"`
	// Skips indexes the sections that it leaves out, wholly or in part.
	Skips []int `json:"skips"`
	// SavedFrames is against the easiest way, as the same hands play both.
	SavedFrames int           `json:"saved_frames"`
	Skill       Ability       `json:"skill"`
	Jump        *DecidingJump `json:"jump,omitempty"`
	// Trace is a run of it by that skill.
	Trace *plan.Trace `json:"-"`
}

// Trap is a place At which a run has arrived, From one that the survey finds in reach, and from which no way back was found.
type Trap struct {
	From physics.Vec3 `json:"from"`
	At   physics.Vec3 `json:"at"`
}

// ButtonFault is what is wrong with a button or a zone of the timer.
type ButtonFault struct {
	Button *world.Feature `json:"button"`
	// ThroughWall, if set, is an origin from which a press works through a wall. Otherwise no way to it was found.
	ThroughWall *physics.Vec3 `json:"through_wall,omitempty"`
}

// MapChange is what an edit did to a section or a shortcut. Was and Now are the lowest abilities that do it.
type MapChange struct {
	Kind ChangeKind   `json:"kind"`
	From physics.Vec3 `json:"from"`
	To   physics.Vec3 `json:"to"`
	Was  Ability      `json:"was"`
	Now  Ability      `json:"now"`
	// Jump decides a section where it is harder, and a shortcut where it is open.
	Jump        *DecidingJump `json:"jump,omitempty"`
	SavedFrames int           `json:"saved_frames,omitempty"`
	// Trace is a run of a shortcut that is opened.
	Trace *plan.Trace `json:"-"`
}

// ChangeKind says which way a change goes.
type ChangeKind string

// The kinds of change. A shortcut is also opened if a lower skill can now take it.
const (
	Harder         ChangeKind = "harder"
	Easier         ChangeKind = "easier"
	ShortcutOpened ChangeKind = "shortcut opened"
	ShortcutClosed ChangeKind = "shortcut closed"
)

// IsWorse reports whether an edit has made a section harder, or opened a shortcut.
func (r *CheckResult) IsWorse() bool {
	return slices.ContainsFunc(r.Changes, func(c MapChange) bool { return c.Kind == Harder || c.Kind == ShortcutOpened })
}

// sumUp gives the whole map what its sections say.
func (r *CheckResult) sumUp(sections []*section, frameSeconds float64) {
	r.Lowest = Abilities()[0]
	for _, s := range r.Sections {
		if s.Skill.Rank() > r.Lowest.Rank() {
			r.Lowest = s.Skill
		}
	}
	r.Tier = [...]MapTier{Easy, Average, AverageHard, Hard, Extreme, Extreme, Death, Death, ""}[r.Lowest.Rank()]
	if r.Tier == Easy && slices.ContainsFunc(r.Sections, func(s CheckSection) bool { return s.Success < finishes }) {
		r.Tier = EasyAverage
	}
	for _, skill := range Abilities()[min(r.Lowest.Rank(), Flawless.Rank()):Flawless.Rank()] {
		frames := 0.0
		for _, s := range sections {
			frames += s.framesOf(skill)
		}
		r.Times = append(r.Times, SkillTime{skill, frames * frameSeconds})
	}
}
