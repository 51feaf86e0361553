# Rscript analyst.R FOLDER: reads FOLDER/cases.json, and writes each case's data and R's results there.
suppressMessages({library(jsonlite); library(sandwich); library(lmtest); library(emmeans); library(leaps)})
invisible(Sys.setlocale("LC_COLLATE", "C"))
folder <- commandArgs(TRUE)[1]

effects <- function(model, data, case) {
  covariance <- switch(case$errors, classical = vcov(model, complete = FALSE), HC3 = vcovHC(model, "HC3"),
                       cluster = vcovCL(model, cluster = data$cluster, type = "HC1"))
  df <- if (case$errors == "cluster") length(unique(data$cluster)) - 1 else df.residual(model)
  grid <- suppressMessages(emmeans(model, case$variable, by = case$by, at = lapply(case$at, unlist), data = data,
                                   vcov. = covariance, df = df, nesting = NULL, cov.keep = character(0)))
  figures <- function(x, ...) unname(as.matrix(as.data.frame(summary(x, infer = TRUE, ...))[, -seq_len(1 + length(case$by))]))
  methods <- c(none = "none", holm = "holm", bonferroni = "bonferroni", tukey = "tukey")
  c(list(means = figures(grid)), lapply(methods, function(how) figures(pairs(grid), adjust = how)))
}

choices <- function(model, data, case) {
  walk <- function(k) {
    found <- step(model, direction = "both", trace = 0, k = k)
    list(steps = I(as.character(found$anova$Step[-1])), scores = I(found$anova$AIC), fitted = unname(fitted(found)))
  }
  columns <- model.matrix(model)[, -1]
  subsets <- if (case$leaps) summary(regsubsets(columns, model.response(model.frame(model)), weights = data$w, nvmax = 20))
  # bgtest ignores weights, so it gets the rows that they have scaled.
  scaled <- list(X = sqrt(data$w) * model.matrix(model), y = sqrt(data$w) * model.response(model.frame(model)))
  godfrey <- lapply(c(1, 4), function(lags) unname(unlist(bgtest(y ~ 0 + X, lags, data = scaled)[c("statistic", "p.value")])))
  list(aic = walk(2), bic = walk(log(nrow(data))), godfrey = godfrey, bic_by_size = subsets$bic,
       best = if (case$leaps) lapply(seq_len(ncol(columns)), function(size) I(colnames(columns)[subsets$which[size, -1]])))
}

results <- list()
for (case in fromJSON(file.path(folder, "cases.json"), simplifyVector = FALSE)) {
  path <- file.path(folder, case$file)
  data <- na.omit(as.data.frame(get(case$data)))
  data$w <- if (case$weighted) 1 + seq_len(nrow(data)) %% 4 / 2 else 1
  data$cluster <- seq_len(nrow(data)) %% 13
  write.csv(data, path, row.names = FALSE)
  data <- read.csv(path, stringsAsFactors = TRUE)
  model <- lm(as.formula(case$formula), data, weights = w)
  results[[case$file]] <- if (is.null(case$variable)) choices(model, data, case) else effects(model, data, case)
}
write_json(results, file.path(folder, "results.json"), digits = NA, na = "null", auto_unbox = TRUE)
