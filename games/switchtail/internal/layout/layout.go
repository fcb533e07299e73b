// Package layout is Switchtail's table: where the wheels stand and where they meet. The rules read
// the positions, and a page draws from the same data.
//
// Lengths are in table units, with x to the right and y down. Angles are in degrees, clockwise from
// straight up. Wheels that meet have touching rims.
package layout

// Wheel names a wheel that carries pieces.
type Wheel int8

// The main wheels, then the bench wheels from Bench1 on.
const (
	Shoppe Wheel = iota
	Forge
	Anvil
	Bucket
	Bench1
)

// Counts of things on the table.
const (
	MaxBenches = 4
	Wheels     = int(Bench1) + MaxBenches
	Sites      = 7
	Points     = 14

	ShoppeSpokes = 25
	ForgeSpokes  = 16
	AnvilSpokes  = 12
	BucketSpokes = 8
	BenchSpokes  = 6
)

// The size of the table.
const (
	Width  = 1131
	Height = 990
)

var (
	names  = [Wheels]string{"shoppe", "forge", "anvil", "bucket", "bench1", "bench2", "bench3", "bench4"}
	spokes = [Wheels]int8{
		ShoppeSpokes, ForgeSpokes, AnvilSpokes, BucketSpokes,
		BenchSpokes, BenchSpokes, BenchSpokes, BenchSpokes,
	}
)

func (w Wheel) String() string { return names[w] }

// Spokes is how many pieces the wheel can carry.
func (w Wheel) Spokes() int8 { return spokes[w] }

// IsBench tells a bench wheel from a main one.
func (w Wheel) IsBench() bool { return w >= Bench1 }

// Disc is where a wheel stands. Position p of n lies at Angle + 360p/n from its centre.
type Disc struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Radius float64 `json:"radius"`
	Angle  float64 `json:"angle"`
}

// The radii do not follow the spoke counts. A bench in the wedge between two wheels must meet them
// two spokes apart, at 120 degrees, which takes a small bench between wheels of about one size.
var (
	mainDiscs = [Bench1]Disc{
		Shoppe: {270, 473.2, 250, 2.3},
		Forge:  {686.7, 245, 225, -2.1},
		Anvil:  {681, 680.1, 210, -1.7},
		Bucket: {1000.9, 670.6, 110, -1.7},
	}
	siteDiscs = [Sites]Disc{
		ShoppeForge: {426.8, 235.1, 35, -27.2},
		ShoppeAnvil: {437.1, 704.3, 35, 24.2},
		ForgeAnvil:  {811.9, 473, 35, -28.2},
		ShoppeTop:   {142.8, 218.1, 35, -26.5},
		ShoppeFoot:  {154.5, 733.9, 35, 23.9},
		ForgeSide:   {923.2, 136.7, 35, 5.4},
		AnvilFoot:   {472.4, 808.9, 35, -1.7},
	}
)

// Drive is where the drive wheel stands, against the anvil.
func Drive() Disc { return Disc{X: 881.4, Y: 889.9, Radius: 80} }

// Site is a place for a bench wheel.
type Site int8

// The first bench wheel keeps to the first two sites, and the others to the rest.
const (
	ShoppeForge Site = iota
	ShoppeAnvil
	ForgeAnvil
	ShoppeTop
	ShoppeFoot
	ForgeSide
	AnvilFoot

	noSite Site = -1
)

// Disc is where a bench wheel on the site stands.
func (s Site) Disc() Disc { return siteDiscs[s] }

// Place is a position on a wheel. Positions are fixed on the table, and spokes turn through them.
type Place struct {
	Wheel    Wheel
	Position int8
}

// Point is a swap point. Those of a site exist only while a bench wheel stands there.
type Point int8

// The points between the main wheels, named for what a piece crosses them to do.
const (
	ToHeat   Point = iota // the shoppe and the forge
	ToSell                // the shoppe and the anvil
	Junction              // the forge and the anvil
	ToQuench              // the anvil and the bucket
)

// points gives each point's two ends. On a site, the second is on whichever bench stands there.
var points = [Points]struct {
	a, b Place
	site Site
}{
	ToHeat:   {Place{Shoppe, 4}, Place{Forge, 11}, noSite},
	ToSell:   {Place{Shoppe, 8}, Place{Anvil, 10}, noSite},
	Junction: {Place{Forge, 8}, Place{Anvil, 0}, noSite},
	ToQuench: {Place{Anvil, 3}, Place{Bucket, 6}, noSite},

	{Place{Shoppe, 2}, Place{Position: 4}, ShoppeForge},
	{Place{Forge, 12}, Place{Position: 2}, ShoppeForge},
	{Place{Shoppe, 10}, Place{Position: 5}, ShoppeAnvil},
	{Place{Anvil, 9}, Place{Position: 1}, ShoppeAnvil},
	{Place{Forge, 7}, Place{Position: 0}, ForgeAnvil},
	{Place{Anvil, 1}, Place{Position: 4}, ForgeAnvil},
	{Place{Shoppe, 23}, Place{Position: 3}, ShoppeTop},
	{Place{Shoppe, 14}, Place{Position: 0}, ShoppeFoot},
	{Place{Forge, 3}, Place{Position: 4}, ForgeSide},
	{Place{Anvil, 8}, Place{Position: 1}, AnvilFoot},
}
