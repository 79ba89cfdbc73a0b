package dev.tenon.processor.internal;

import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Claims the SDK's annotations, or {@code -Xlint} would warn that nobody did. {@link
 * RecordProcessor} cannot: it would take every annotation away from the processors after it.
 */
@SupportedAnnotationTypes("dev.tenon.sdk.*")
public final class AnnotationClaim extends AbstractProcessor {
  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Only the SDK's own.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    return true;
  }
}
