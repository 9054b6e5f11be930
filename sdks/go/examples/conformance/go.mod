// SPDX-License-Identifier: Apache-2.0

module sdkloom.example/airflow/examples/conformance

go 1.24

require (
	sdkloom.example/airflow v0.1.0
	sdkloom.example/airflow/task v0.1.0
)

require (
	github.com/philhofer/fwd v1.2.0 // indirect
	github.com/tinylib/msgp v1.6.5 // indirect
)

replace (
	sdkloom.example/airflow => ../../
	sdkloom.example/airflow/task => ../../task
)
