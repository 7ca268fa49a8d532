package objectives_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
)

func TestEachSkillCanDoAllThatALowerOneCan(t *testing.T) {
	for _, skill := range objectives.Skills() {
		own := skill.Person().Profile
		if err := own.Validate(); err != nil || own.Flawless() {
			t.Errorf("%s: %v, flawless %v", skill, err, own.Flawless())
		}
		for _, lower := range skill.Below() {
			p := lower.Person().Profile
			if p.Prestrafe > own.Prestrafe || p.HopPrestrafe > own.HopPrestrafe || p.Strafes > own.Strafes || p.MaxTurn > own.MaxTurn ||
				p.MaxTurnChange > own.MaxTurnChange || p.Efficiency > own.Efficiency || p.OverlapMsec < own.OverlapMsec ||
				p.AimError < own.AimError || p.TimingErrorMsec < own.TimingErrorMsec {
				t.Errorf("%+v passes a limit of %+v", p, own)
			}
		}
	}
}

func TestKeysStayDownAndOverlap(t *testing.T) {
	profile := objectives.NewProfile(objectives.Human)
	profile.ShortestPressMsec, profile.OverlapMsec = 40, 20
	hands := profile.Hands(250)
	// framesUntil holds some keys until the hands may press others.
	framesUntil := func(held physics.Input, before, next objectives.Keys) (frames int) {
		for grip := (objectives.Grip{Keys: before}); frames < 10; {
			if grip, frames = hands.After(grip, held), frames+1; hands.MayPress(grip, next) {
				break
			}
		}
		return frames
	}
	left, none := physics.Input{Msec: 10, Side: -250}, physics.Input{Msec: 10}
	got := [...]int{framesUntil(left, 0, 0), framesUntil(none, objectives.Left, objectives.Right), framesUntil(left, 0, objectives.Right)}
	if want := [...]int{4, 2, 10}; got != want {
		t.Errorf("frames until a release, a press after it, and a change of side at once: %v, want %v", got, want)
	}
}
