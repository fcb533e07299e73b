package pages

import (
	"io/fs"
	"regexp"
	"testing"
)

func TestPagesNameNoOtherSite(t *testing.T) {
	address := regexp.MustCompile(`https?://[\w.]+`)
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := files.ReadFile(name)
		for _, found := range address.FindAllString(string(data), -1) {
			if found != "http://www.w3.org" { // the name of SVG's namespace
				t.Errorf("%s names %s", name, found)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
