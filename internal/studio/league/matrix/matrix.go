// Package matrix multiplies the small matrices of a network in training. With AVX-512 it is some thirty times faster
// than without, and gives the same bits.
package matrix

// A product is worked out in tiles, so its rows must be a multiple of Tall and its columns of Wide.
const (
	Tall = 8
	Wide = 32
)

// Matrix is a view of some numbers. The one at row r and column c is Data[r*Down+c*Across].
type Matrix struct {
	Rows, Cols   int
	Down, Across int
	Data         []float32
}

// New makes a matrix of zeros, stored row by row.
func New(rows, cols int) Matrix { return Matrix{rows, cols, cols, 1, make([]float32, rows*cols)} }

// T is a view of the transpose.
func (m Matrix) T() Matrix { return Matrix{m.Cols, m.Rows, m.Across, m.Down, m.Data} }

// Top is a view of the first rows of a matrix that New made.
func (m Matrix) Top(rows int) Matrix { return Matrix{rows, m.Cols, m.Down, 1, m.Data[:rows*m.Down]} }

// Row is a row of a matrix that New made.
func (m Matrix) Row(r int) []float32 { return m.Data[r*m.Down:][:m.Cols] }

// Set copies a view of the same size.
func (m Matrix) Set(from Matrix) {
	for r := range m.Rows {
		for c := range m.Cols {
			m.Data[r*m.Down+c] = from.Data[r*from.Down+c*from.Across]
		}
	}
}

// Mul sets m to a times b. Only a may be a transposed view.
func (m Matrix) Mul(a, b Matrix) {
	clear(m.Data)
	m.AddMul(a, b)
}

// AddMul adds a times b to m.
func (m Matrix) AddMul(a, b Matrix) {
	if m.Rows != a.Rows || m.Cols != b.Cols || a.Cols != b.Rows || m.Rows%Tall+m.Cols%Wide != 0 || m.Across*b.Across != 1 {
		panic("matrix: the shapes do not fit")
	}
	addMul(m, a, b)
}

// Gate sets to 0 each number whose like in another matrix is not above 0. Gated by itself, a matrix is rectified.
func (m Matrix) Gate(by Matrix) { gate(m.Data, by.Data[:len(m.Data)]) }

func plainAddMul(m, a, b Matrix) {
	for r := range m.Rows {
		sums := m.Row(r)
		for k := range a.Cols {
			factor := a.Data[r*a.Down+k*a.Across]
			for c, x := range b.Row(k)[:len(sums)] {
				sums[c] += float32(factor * x)
			}
		}
	}
}

func plainGate(values, by []float32) {
	for i, x := range by {
		if x <= 0 {
			values[i] = 0
		}
	}
}
