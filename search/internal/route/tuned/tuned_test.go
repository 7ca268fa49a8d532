package tuned

import "testing"

// The searches rely on these orders, which a change of one number can break unseen.
func TestNumbersThatMustStayInOrder(t *testing.T) {
	p := Defaults()
	for what, rising := range map[string][]float64{
		"spacings":                {FineSpacing, Spacing, WidestSpacing},
		"widths":                  {LeastWidth, float64(p.Width), MostWidth},
		"progress":                {Progress, Breakthrough, Surprise},
		"work of trying":          {LeastTrying, MostTrying, AllTrying},
		"a sure way and a bridge": {WorthOpening, SureRisk, BridgeRisk},
		"a cell and its niche":    {float64(p.CellSize), float64(p.NicheSize)},
	} {
		for i := 1; i < len(rising); i++ {
			if rising[i-1] >= rising[i] {
				t.Errorf("%s: %v do not rise", what, rising)
			}
		}
	}
}

func TestParamsAreSetByNameAndChecked(t *testing.T) {
	p, want := Defaults(), Defaults()
	want.Width, want.Laps = 7, false
	if err := p.Set(`{"Width": 7, "Laps": false}`); err != nil || p != want {
		t.Errorf("got %+v, %v", p, err)
	}
	for _, bad := range []string{`{"Wdith": 7}`, `{"Width": 0}`, `{"Rays": 1000000}`, `{"CellSize": -1}`, `Width=7`} {
		if p := Defaults(); p.Set(bad) == nil {
			t.Errorf("%s is taken", bad)
		}
	}
}
