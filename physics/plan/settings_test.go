package plan

import "testing"

func TestNearestIsAValueThatSetTakes(t *testing.T) {
	for _, c := range []struct {
		game        Game
		name        string
		asked, want float32
	}{
		{CS16, "SV_Gravity", 700.5, 700.5},
		{CS16, "sv_maxspeed", 9999999, 100_000},
		{CS16, "sv_airaccelerate", -1, 0},
		{Q3, "g_gravity", 400.9, 400},
	} {
		settings := Defaults(c.game)
		if got := settings.Nearest(c.name, c.asked); got != c.want || settings.Set(c.name, got) != nil {
			t.Errorf("%s %v gives %v, want %v", c.name, c.asked, got, c.want)
		}
	}
}
