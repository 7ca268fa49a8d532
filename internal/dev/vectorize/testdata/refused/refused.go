package refused

//vector:loop
func remainderGo(a []int32, n int) {
	for i := range n {
		a[i] = a[i] % 3
	}
}
