package tuned

import "testing"

// The searches rely on these orders, which a change of one number can break unseen.
func TestNumbersThatMustStayInOrder(t *testing.T) {
	for what, rising := range map[string][]float64{
		"spacings":                     {FineSpacing, Spacing, WidestSpacing},
		"widths":                       {LeastWidth, MostToBegin, MostWidth},
		"quick widths":                 {QuickPassWidth, QuickFirstWidth, FirstWidth},
		"passes":                       {QuickPasses, FixedPasses},
		"idle passes":                  {FixedIdle, MostIdle},
		"credits":                      {PrecedentCredit, HardWonCredit, OnLineCredit},
		"likenesses":                   {0, NearLine, OnLine, 1},
		"progress":                     {Progress, Breakthrough, Surprise},
		"frames of trying":             {LeastTrying, MostTrying, AllTrying},
		"a sure way and a bridge":      {WorthOpening, SureRisk, BridgeRisk},
		"a cell and its niche":         {CellSize, NicheSize},
		"the odds of a flight's style": {KeepMuch, KeepLittle, BrakeOff, 1},
		"the odds after a run-up":      {RunUpJump + RunUpTap, 1},
		"a drill's generation":         {Parents, Brood},
	} {
		for i := 1; i < len(rising); i++ {
			if rising[i-1] >= rising[i] {
				t.Errorf("%s: %v do not rise", what, rising)
			}
		}
	}
}
