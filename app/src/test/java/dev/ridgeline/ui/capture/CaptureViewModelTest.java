package dev.ridgeline.ui.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.testing.ViewModelCase;
import dev.ridgeline.ui.imports.ImportQueue;
import org.junit.jupiter.api.Test;

class CaptureViewModelTest extends ViewModelCase {
    @Test
    void theFormIsCheckedAsItIsTypedAndASavedProfileFillsItAgain() {
        try (Ridgeline ridgeline = Ridgeline.open(commands.workspace)) {
            ImportQueue imports = new ImportQueue(ridgeline, background);
            CaptureViewModel model = new CaptureViewModel(workspace, imports, background, () -> {});
            model.method.set(CaptureMethod.RUN);
            model.valueOf(CaptureSetting.COMMAND).set("train 'a b");
            assertThat(model.request.get().faults()).containsKey(CaptureSetting.COMMAND);
            model.valueOf(CaptureSetting.COMMAND).set("train 'a b'");
            assertThat(model.request.get().faults()).doesNotContainKey(CaptureSetting.COMMAND);
            model.profiles.save("mine", SavedProfiles.Profile.of(model.request.get()), () -> {});

            CaptureViewModel reopened = new CaptureViewModel(workspace, imports, background, () -> {});
            reopened.profiles.load();
            reopened.use(reopened.profiles.find("mine").orElseThrow());
            assertThat(reopened.request.get()).isEqualTo(model.request.get());
        }
    }
}
