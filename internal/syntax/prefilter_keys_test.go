package syntax

import "testing"

func TestPrefilterKnowsEverySchemaKey(t *testing.T) {
	for _, key := range schemaKeys {
		if !MayHoldTool(`{"name": "a", "` + key + `": {}}`) {
			t.Errorf("keyEndings lacks an ending of %s", key)
		}
	}
	if MayHoldTool(`{"name": "a", "schema": {}, "meters": 3, "text": "parameters are free"}`) {
		t.Error("an ending alone counts as a key")
	}
}
