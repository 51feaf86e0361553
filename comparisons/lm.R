# Rscript lm.R FOLDER: reads FOLDER/cases.json, and writes each case's data and R's results there.
suppressMessages({library(jsonlite); library(sandwich); library(lmtest); library(car)})
invisible(Sys.setlocale("LC_COLLATE", "C"))
folder <- commandArgs(TRUE)[1]
center <- function(x) x - mean(x)

analyses <- function(model, data, case) {
  errors <- function(covariance) unname(sqrt(diag(covariance)))
  kinds <- c(HC0 = "HC0", HC1 = "HC1", HC2 = "HC2", HC3 = "HC3")
  covariances <- lapply(kinds, function(kind) vcovHC(model, kind))
  covariances$HAC <- NeweyWest(model, lag = 3, prewhite = FALSE, adjust = FALSE)
  covariances$cluster <- vcovCL(model, cluster = data$cluster, type = "HC1")
  slopes <- names(coef(model))[-1]
  restricted <- function(covariance) linearHypothesis(model, diag(length(slopes) + 1)[-1, ], vcov. = covariance)$F[2]
  terms <- attr(terms(model), "term.labels")
  summed <- options(contrasts = c("contr.sum", "contr.poly"))
  third <- Anova(lm(formula(model), data, weights = w), type = 3)
  options(summed)
  inflation <- suppressMessages(vif(model))
  squares <- data$w * residuals(model)^2
  equation <- c(1, 2, -1, rep(0, length(slopes) - 2))
  list(
    errors = lapply(covariances, errors), robust_f = lapply(covariances, restricted),
    anova = list(anova(model)[terms, "F value"], Anova(model)[terms, "F value"], third[terms, "F value"]),
    squares = Anova(model)[terms, "Sum Sq"],
    robust_anova = Anova(model, vcov. = covariances$HC3)[terms, "F"],
    compare = anova(lm(as.formula(case$smaller), data, weights = w), model)$F[2],
    wald = linearHypothesis(model, equation, 3)$F[2],
    breusch_pagan = if (case$weighted) nrow(data) * summary(lm(squares ~ model.matrix(model)))$r.squared
                    else unname(bptest(model)$statistic),
    vif = unname(if (is.matrix(inflation)) inflation[, 1] else inflation),
    leverage = unname(hatvalues(model)), cooks_distance = unname(cooks.distance(model)),
    studentized_residuals = unname(rstudent(model)), dffits = unname(dffits(model)),
    dfbetas = unname(dfbetas(model)), press = sum(data$w * (residuals(model) / (1 - hatvalues(model)))^2),
    mean_intervals = unname(predict(model, data, interval = "confidence")[, -1]),
    prediction_intervals = unname(predict(model, data, interval = "prediction", weights = data$w)[, -1])
  )
}

results <- lapply(fromJSON(file.path(folder, "cases.json"), simplifyVector = FALSE), function(case) {
  path <- file.path(folder, case$file)
  data <- as.data.frame(get(case$data))
  if (!is.null(case$smaller)) {
    data$w <- if (case$weighted) 1 + seq_len(nrow(data)) %% 4 / 2 else 1
    data$cluster <- seq_len(nrow(data)) %% 13
  }
  write.csv(data, path, row.names = FALSE)
  data <- read.csv(path, stringsAsFactors = TRUE)
  formula <- as.formula(gsub("poly\\(([\\w.]+), (\\d)\\)", "poly(\\1, \\2, raw = TRUE)", case$formula, perl = TRUE))
  model <- if (is.null(case$smaller)) lm(formula, data) else lm(formula, data, weights = w)
  fit <- summary(model)
  c(list(coefficients = unname(coef(model)), table = unname(fit$coefficients), sigma = fit$sigma,
         r_squared = fit$r.squared, fitted = unname(fitted(model)), intervals = unname(confint(model))),
    if (!is.null(case$smaller)) analyses(model, data, case))
})
write_json(results, file.path(folder, "results.json"), digits = NA, na = "null", auto_unbox = TRUE)
