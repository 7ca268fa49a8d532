package rank

// before puts the faster label first. The first of all is never merged, and the speed
// cap makes many equally fast, so it must be one whose hops really are.
func (l *label) before(other *label) bool {
	switch {
	case l.speed != other.speed:
		return l.speed > other.speed
	case l.inflated != other.inflated:
		return other.inflated
	default:
		return l.distance > other.distance
	}
}

// sort merges the runs that are in order already. Labels come in a few such, which a
// general sort would take several times as long over.
func (f *paretoFront) sort(labels []label) {
	runEnd := func(from int) int {
		for from++; from < len(labels) && !labels[from].before(&labels[from-1]); {
			from++
		}
		return min(from, len(labels))
	}
	for runs := 2; runs > 1; {
		runs = 0
		for from := 0; from < len(labels); runs++ {
			middle := runEnd(from)
			end := runEnd(middle)
			f.mergeRuns(labels[from:end], middle-from)
			from = end
		}
	}
}

func (f *paretoFront) mergeRuns(labels []label, middle int) {
	if middle == len(labels) {
		return
	}
	f.spare = append(f.spare[:0], labels[:middle]...)
	for to, left, right := 0, 0, middle; left < middle; to++ {
		if right < len(labels) && labels[right].before(&f.spare[left]) {
			labels[to] = labels[right]
			right++
		} else {
			labels[to] = f.spare[left]
			left++
		}
	}
}
