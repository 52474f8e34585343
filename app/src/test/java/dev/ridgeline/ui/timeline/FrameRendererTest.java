package dev.ridgeline.ui.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.ViewModelCase;
import dev.ridgeline.ui.tracks.RenderedFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameRendererTest extends ViewModelCase {
    private static final int WIDTH = 1000;
    private static final long PIXEL_NS = 10_000;

    @ParameterizedTest
    @ValueSource(ints = {37, -80})
    void aFrameCutFromTheWidePictureShowsWhatItsOwnWould(int pixels) {
        TimelineViewModel model = new TimelineViewModel(newSession(), new SimpleObjectProperty<>(Optional.empty()));
        model.resize(WIDTH, 400, 1);
        model.camera.moveTo(20_000_000, WIDTH * PIXEL_NS);
        List<RenderedFrame> frames = new ArrayList<>();
        List<int[]> lines = new ArrayList<>();
        model.frame()
                .subscribe((before, now) -> now.ifPresent(frame -> {
                    frames.add(frame);
                    // The top line of each row has no label on it.
                    lines.add(frame.tracks.stream()
                            .filter(placed -> placed.bottom() < 400)
                            .flatMapToInt(placed -> IntStream.range(1, WIDTH - 1)
                                    .map(x -> frame.raster
                                            .pixels[
                                            (placed.top() + (placed.track().isHeading() ? 8 : 2)) * frame.raster.width
                                                    + frame.firstColumn()
                                                    + x]))
                            .toArray());
                }));

        model.camera.pan(pixels);
        model.camera.pan(pixels);

        RenderedFrame cut = frames.get(frames.size() - 2);
        assertThat(cut.source).isSameAs(frames.get(0).source).isNotSameAs(cut);
        assertThat(cut.request.view())
                .isEqualTo(frames.get(frames.size() - 1).request.view());
        int[] panned = lines.get(lines.size() - 2);
        int[] exact = lines.get(lines.size() - 1);
        assertThat(Arrays.stream(exact).distinct().count()).isGreaterThan(5);
        // Stripes start at the edge of the picture, so some pixels differ.
        assertThat(IntStream.range(0, exact.length)
                        .filter(place -> panned[place] != exact[place])
                        .count())
                .isLessThan(exact.length / 200);
    }
}
