package chart

import "testing"

func TestAShortAxisStillShowsItsScale(t *testing.T) {
	for _, s := range []span{{low: -400, high: 390}, {low: 0.1, high: 0.19}, {low: 101, high: 198}} {
		if ticks := (Axis{}).ticks(s, 2); len(ticks) < 2 {
			t.Errorf("%v has the ticks %v", s, ticks)
		}
	}
}
