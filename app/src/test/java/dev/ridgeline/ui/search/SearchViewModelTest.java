package dev.ridgeline.ui.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.ViewModelCase;
import org.junit.jupiter.api.Test;

class SearchViewModelTest extends ViewModelCase {
    @Test
    void anExpressionFindsEveryStepMarkerAndAWrongOneIsExplained() {
        SearchViewModel model = new SearchViewModel(newSession());
        model.text.set("^ProfilerStep#\\d+$");
        assertThat(model.count()).isZero();

        model.isExpression.set(true);
        assertThat(model.count())
                .isEqualTo(commands.json("steps", SAMPLE).rows().size());

        model.text.set("(");
        assertThat(model.fault().getValue()).isNotEmpty();
        assertThat(model.matches().getValue()).isEmpty();
    }
}
