package terrain

// queue is a binary heap of nodes by time.
type queue []queued

type queued struct {
	time float32
	node int32
}

func (q *queue) push(time float32, node int32) {
	heap := append(*q, queued{})
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].time > time; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *q = queued{time, node}, heap
}

func (q *queue) pop() (time float32, node int32) {
	heap := *q
	first, last := heap[0], heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	for i := 0; i < len(heap); {
		child := 2*i + 1
		if child+1 < len(heap) && heap[child+1].time < heap[child].time {
			child++
		}
		if child >= len(heap) || heap[child].time >= last.time {
			heap[i] = last
			break
		}
		heap[i], i = heap[child], child
	}
	*q = heap
	return first.time, first.node
}
