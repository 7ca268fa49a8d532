package simd

import "testing"

func TestPaddingAddsLessThanAPass(t *testing.T) {
	for n := range 40 {
		if padded := Padded(n); padded%Lanes != 0 || padded < n || padded >= n+Lanes {
			t.Errorf("%d lanes are padded to %d", n, padded)
		}
	}
}
