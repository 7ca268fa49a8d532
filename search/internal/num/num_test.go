package num

import "testing"

func TestHelpersAgreeWithTheBuiltIns(t *testing.T) {
	for _, pair := range [][2]float32{{1, 2}, {2, 1}, {-3, -3}} {
		if a, b := pair[0], pair[1]; Larger(a, b) != max(a, b) || Smaller(a, b) != min(a, b) || (Bit(a < b) == 1) != (a < b) {
			t.Errorf("wrong for %v", pair)
		}
	}
}
