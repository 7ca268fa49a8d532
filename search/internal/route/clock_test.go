package route

import (
	"testing"
	"time"
)

func TestOnlyADeadlineNarrowsTheBeam(t *testing.T) {
	if got := new(clock).afford(500, 100, 48); got != 500 {
		t.Errorf("without a deadline the width is %d", got)
	}
	late := clock{deadline: time.Now().Add(-time.Second)}
	if got := late.afford(500, 100, 48); got != 16 || late.hasTimeFor(1) {
		t.Errorf("past the deadline the width is %d", got)
	}
}
