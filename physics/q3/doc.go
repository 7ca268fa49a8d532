// Package q3 is the movement of Quake III Arena (VQ3).
package q3
