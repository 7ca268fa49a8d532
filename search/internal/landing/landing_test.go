package landing

import (
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

func rules(name objectives.ProfileName) flat.Conditions {
	return flat.Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}
}

func TestASafeSpeedIsJustUnderTheCap(t *testing.T) {
	stay := New(rules(objectives.TAS), 310, 655)
	for fog := 1; fog <= 3; fog++ {
		speed, limited := stay.SafeSpeed(fog)
		left, capped := stay.takeOff(speed, fog)
		if _, over := stay.takeOff(speed+0.1, fog); !limited || capped || !over || left > 299.973328-objectives.CapMargin*0.99 {
			t.Errorf("FOG %d: %v leaves %v", fog, speed, left)
		}
	}
}

func TestWithoutACapTheFirstFrameIsBest(t *testing.T) {
	uncapped := rules(objectives.TAS)
	uncapped.Settings.EnableBunnyHopping = 1
	stay := New(uncapped, 500, 655)
	if _, limited := stay.SafeSpeed(1); limited || len(stay.Ranges()) != 1 {
		t.Errorf("got the ranges %+v", stay.Ranges())
	}
}
