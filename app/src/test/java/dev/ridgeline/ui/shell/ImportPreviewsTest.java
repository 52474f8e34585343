package dev.ridgeline.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.ViewModelCase;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ImportPreviewsTest extends ViewModelCase {
    @Test
    void theImportStartsEvenIfItsPreviewFailsUnexpectedly() throws IOException {
        Path unreadable;
        try (FileSystem closedSoon = FileSystems.newFileSystem(folder.resolve("job.zip"), Map.of("create", "true"))) {
            unreadable = closedSoon.getPath("job");
        }
        List<String> events = new ArrayList<>();
        background.setOnFailure(failure -> events.add("failure shown"));

        try (ImportPreviews previews = new ImportPreviews(workspace, background)) {
            previews.show(List.of(unreadable), () -> events.add("import started"));

            assertThat(previews.shown.get()).isEmpty();
        }
        assertThat(events).containsExactly("failure shown", "import started");
    }
}
