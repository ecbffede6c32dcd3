"""The peer of each of Pehra's classical learners, with the same settings."""

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression, Perceptron, RidgeClassifier, SGDClassifier
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

Matrix = csr_matrix | np.ndarray
Learner = dict[str, Any]


class ShiftedMultinomialNB(MultinomialNB):
    """Raises each column that has negative values by its least one, as Pehra does."""

    def fit(self, rows: Matrix, truths: np.ndarray) -> "ShiftedMultinomialNB":
        is_dense = isinstance(rows, np.ndarray)
        self.floors_ = np.minimum(rows.min(axis=0), 0) if is_dense else None
        return super().fit(self.shifted(rows), truths)

    def predict(self, rows: Matrix) -> np.ndarray:
        return super().predict(self.shifted(rows))

    def shifted(self, rows: Matrix) -> Matrix:
        return rows if self.floors_ is None else rows - self.floors_


def build(learner: Learner, seed: int) -> BaseEstimator:
    seeded = {"random_state": seed}
    parallel = {"n_jobs": -1, **seeded}
    # What scikit-learn offers in place of its deprecated PassiveAggressiveClassifier.
    passive_aggressive = {"penalty": None, "learning_rate": "pa1", "eta0": 1.0}
    peers = {
        "linear_svm": lambda: LinearSVC(**seeded),
        "kernel_svm": SVC,
        "logistic": LogisticRegression,
        "ridge": RidgeClassifier,
        "perceptron": lambda: Perceptron(**parallel),
        "sgd": lambda: SGDClassifier(**parallel),
        "passive_aggressive": lambda: SGDClassifier(**passive_aggressive, **parallel),
        "multinomial_bayes": ShiftedMultinomialNB,
        "bernoulli_bayes": BernoulliNB,
        "neighbours": lambda: KNeighborsClassifier(n_jobs=-1),
        "centroid": NearestCentroid,
        "tree": lambda: DecisionTreeClassifier(**seeded),
        "forest": lambda: RandomForestClassifier(**parallel),
        "boosting": lambda: XGBClassifier(**parallel),
        "mlp": lambda: MLPClassifier(max_iter=learner["epochs"], **seeded),
        "vote": lambda: VotingClassifier(
            [(member["kind"], build(member, seed)) for member in learner["members"]], n_jobs=-1
        ),
    }
    return peers[learner["kind"]]()
