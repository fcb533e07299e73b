package cli

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"
)

// dataFlag is --data: the folder in which Playfield keeps what outlives a run.
type dataFlag string

func (d *dataFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(d), "data", "", "keep data in `DIR` (default: playfield in your own data folder)")
}

func (d dataFlag) dir() (string, error) {
	if d != "" {
		return string(d), nil
	}
	base, err := userDataDir()
	if err != nil {
		return "", badInputf("cannot find your data folder (%w); give --data DIR", err)
	}
	return filepath.Join(base, "playfield"), nil
}

func userDataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return os.UserConfigDir() // Application Support and AppData hold data too
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
