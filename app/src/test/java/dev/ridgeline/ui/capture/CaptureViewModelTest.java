package dev.ridgeline.ui.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.capture.machine.ShellQuoting;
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

    @Test
    void anIncompleteFormShowsItsFlagsAndAVerlCaptureHasTheRollout() {
        try (Ridgeline ridgeline = Ridgeline.open(commands.workspace)) {
            CaptureViewModel model =
                    new CaptureViewModel(workspace, new ImportQueue(ridgeline, background), background, () -> {});
            model.method.set(CaptureMethod.VERL);
            String command = model.preview.get().lines().findFirst().orElseThrow();
            assertThat(command).contains("--output OUTPUT", "--level 1", "--workers actor,rollout,ref");
            assertThat(model.preview.get()).contains("actor_rollout_ref.rollout.profiler.enable=True");
            assertThat(commands.run(ShellQuoting.split(command + " --dry-run").stream()
                                    .skip(1)
                                    .toArray())
                            .out())
                    .contains("actor_rollout_ref.rollout.profiler.enable=True");

            model.prefix.set("docker 'exec");
            assertThat(model.targetFault.get()).isNotEmpty();
        }
    }
}
